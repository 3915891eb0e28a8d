package binary

// Forks counts the processes that have been copied from the present checkpoints.
func Forks() (count int) {
	for _, c := range remembered.checkpoints {
		count += c.uses
	}
	return count
}
