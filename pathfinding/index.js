// A plain object, as programs add finders of their own to it.
module.exports = { ...require('pathwright/compat').default };
