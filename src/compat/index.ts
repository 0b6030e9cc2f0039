export * from './interface.js';
/** By name as well, for tools that read types and do not follow `export *`. */
export { Grid } from './interface.js';
/** A namespace, so that `PF.Grid` names a type as well as a class. */
export * as default from './interface.js';
