// Package controllers is the root of the controllers that the bundled scenarios run, with their
// API types and models of their clouds. They are ordinary controllers: none imports the simulator.
//
// They exist to show failures, and many are faulty on purpose. Do not deploy them.
// Reach them through package scenarios: they are specimens, and their Go API is not for import.
package controllers
