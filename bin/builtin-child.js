// Starts the process in which the built-in checker searches.
require('./compile.js').load('builtin-child');
