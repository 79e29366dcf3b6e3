package kernel

// This line is not in an arm64 file, where go generate would skip it on other machines.
//go:generate go run ./generate/neon kernels_arm64.s stubs_arm64.go
