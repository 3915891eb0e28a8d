// This program has each form of Go that a point must not upset.
package main

type switched bool

type spec struct {
	tls      switched
	password string
}

var (
	order         []string
	first, second = note("first"), len(order)
)

func (s *spec) size() int {
	const always = true && true
	if s.tls && s.password == "hunter2" {
		if always {
			return 0
		}
		return 1
	}
	if s.password != "" || !s.tls {
		return 2
	} else {
		s.tls = false
	}
	return 3
}

func loops(never bool) (n int) {
again:
	n++
outer:
	for {
		switch {
		case n == 1:
			goto again
		case n == 2:
			fallthrough
		default:
			break outer
		case n > 100 && !never:
			continue outer
		}
	}
	func() { n *= 2 }()
	select {
	default:
		{
			n++
		}
	}
	return n
}

func note(name string) int {
	order = append(order, name)
	return 0
}

func unused(values ...int) int {
	for range values {
		defer func() { println() }()
	}
	return 0
}

func main() {
	if len(order) == 0 {
		println("never")
	}
	println(first, second, (&spec{}).size(), loops(true))
}
