//go:build !full

package bound_test

const randomInstances = 200
