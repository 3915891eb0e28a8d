// Package mutants measures what a clean result is worth. Its test explores each mutant of the
// operators in controllers/sound, as the command mutate makes them. Run it with "make mutants".
package mutants
