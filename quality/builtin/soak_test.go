//go:build soak

package builtin_test

import "testing"

func TestThePapersModelsAgreeWithPython(t *testing.T) { agree(t, true) }
