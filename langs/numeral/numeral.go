// Package numeral keeps the value of numbers and dates through translation. It writes those
// that need no model, puts a model's in the target's format, and compares what a source and
// its translation say. All functions are safe for concurrent use.
package numeral

// Version changes whenever a result of this package may change.
const Version = 2
