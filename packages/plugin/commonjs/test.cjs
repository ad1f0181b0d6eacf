module.exports = require('../../../dist/test.js')
