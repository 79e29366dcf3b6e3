// Package numeral keeps the value of numbers and dates through translation.
//
// Try [Write] first, which renders a cell that needs no model. After a model, [Conform] puts its
// figures in the target's format, and [Compare] tells where it changed a value. All functions are
// safe for concurrent use.
package numeral

// Version changes whenever a result of this package may change.
const Version = 3
