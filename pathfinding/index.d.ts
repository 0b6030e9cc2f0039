import PF = require('pathwright/compat');
export = PF;
