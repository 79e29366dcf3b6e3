package tabpert

import (
	"strings"
)

// StrategiesColumn has a bit for each of StrategyNames. The published file has them as a number, such as 1000.0.
const StrategiesColumn = "strategies"

// StrategyNames lists the ways in which a counterfactual hypothesis is made, in the order of their bits.
func StrategyNames() []string {
	return []string{"table-flip", "hypothesis-flip", "true-lure", "prompted", "new", "other"}
}

// Strategies names the bits that are set in a datum of StrategiesColumn.
func Strategies(text string) (set []string) {
	names := StrategyNames()
	bits := strings.TrimSuffix(strings.TrimSpace(text), ".0")
	for i, name := range names {
		if at := len(bits) - len(names) + i; at >= 0 && bits[at] == '1' {
			set = append(set, name)
		}
	}
	return set
}
