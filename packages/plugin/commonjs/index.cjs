// For config files that Vite loads as CommonJS. Node 20 crashes if one config requires an ES module while another is
// importing it, as happens in a monorepo with both kinds of package. Vite accepts the promise of a plugin.
const testscript = async (options) => (await import('../../../dist/index.js')).testscript(options)

module.exports = testscript
module.exports.default = testscript
module.exports.testscript = testscript
