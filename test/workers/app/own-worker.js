import { serve } from 'pathwright/workers';

serve();
