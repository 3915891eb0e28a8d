package cli

import "fmt"

// exit is an exit code as an error. A command returns one by itself when it has
// already said why, or wraps a cause with it. Any other error means bad input.
type exit int

const (
	exitOK exit = iota
	exitFindings
	exitBadInput
	exitCannotJudge
)

func (e exit) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

// because gives an error that is printed as its cause, and ends the command with e.
func (e exit) because(cause error) error { return causedExit{e, cause} }

// orNil gives e as a command's return value.
func (e exit) orNil() error {
	if e == exitOK {
		return nil
	}
	return e
}

type causedExit struct {
	code  exit
	cause error
}

func (c causedExit) Error() string   { return c.cause.Error() }
func (c causedExit) Unwrap() []error { return []error{c.code, c.cause} }
