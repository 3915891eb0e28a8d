// Package kubectl drives a served cluster with the real kubectl.
package kubectl
