package agent

import (
	"io"
	"math/rand/v2"
	_ "unsafe" // for go:linkname

	"github.com/reconsim/reconsim/sim/internal/engine/guest/primes"
)

//go:linkname setCryptoReader crypto/internal/rand.SetTestingReader
func setCryptoReader(io.Reader)

//go:linkname seededRead runtime.exactRead
func seededRead([]byte) bool

// cryptoReader gives Go's cryptography its random bytes. Where they are to be tried as a prime, they are one.
type cryptoReader struct{ lastPrime int }

func (r *cryptoReader) Read(b []byte) (int, error) {
	if count := primes.Count(len(b)); count > 0 && wantsCandidate() {
		// A key's two primes must differ.
		r.lastPrime = (r.lastPrime + 1 + rand.IntN(count-1)) % count
		primes.Fill(b, r.lastPrime)
	} else {
		seededRead(b)
	}
	return len(b), nil
}

// wantsCandidate tells the search for a prime from the test of one, which draws numbers of the same size.
func wantsCandidate() bool {
	const search, test = "crypto/internal/fips140/rsa.randomPrime", "crypto/internal/fips140/rsa.isPrime"
	return firstCaller(func(name string) bool { return name == search || name == test }) == search
}
