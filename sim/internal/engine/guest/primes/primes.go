// Package primes holds large primes, so that a simulated operator makes an RSA key without searching for any.
// The search is most of the cost of a run that issues certificates. The primes are public: no key
// that is made from them protects anything.
package primes

import "encoding/binary"

//go:generate go test -run TestTable -rewrite

// Count gives how many primes have that many bytes. They serve keys of 2,048, 3,072 and 4,096 bits.
func Count(size int) int {
	if size >= len(endings) {
		return 0
	}
	return len(endings[size])
}

// Fill sets b to the prime of its size that has the given index.
func Fill(b []byte, index int) { candidate(b, index, endings[len(b)][index]) }

// candidate makes all but a number's last two bytes from its index. Its top two bits are set, as in a key.
func candidate(b []byte, index int, ending uint16) {
	state := uint64(index+1) * 0x9e3779b97f4a7c15
	for i := range b {
		state = state*6364136223846793005 + 1442695040888963407
		b[i] = byte(state >> 56)
	}
	b[0] |= 0xc0
	binary.BigEndian.PutUint16(b[len(b)-2:], ending)
}
