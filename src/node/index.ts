export { loadLevel, loadScenarios, loadWorld, readLocalFile } from './load.js';
export { saveLevel, writeAtomically, type SaveOptions } from './save.js';
