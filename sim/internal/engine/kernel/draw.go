package kernel

import "time"

// Key names a decision. It is the same in every process and on every machine.
func Key(parts ...string) uint64 {
	const offset, prime = 14695981039346656037, 1099511628211 // FNV-1a
	h := uint64(offset)
	for _, part := range parts {
		for i := range len(part) {
			h = (h ^ uint64(part[i])) * prime
		}
		h = (h ^ 0xff) * prime
	}
	return h
}

// Mix makes one well-spread number of two.
func Mix(a, b uint64) uint64 {
	x := a + 0x9e3779b97f4a7c15*(b+1) // SplitMix64
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Seeded is a number fixed by the seed and key. Any goroutine may call it.
func (k *Kernel) Seeded(key uint64) uint64 { return Mix(key, k.seed) }

// Draw is the next number for key. Each key has its own stream, so that one decision more
// or less does not shift the others.
func (k *Kernel) Draw(key uint64) uint64 {
	k.drawn[key]++
	return Mix(k.Seeded(key), k.drawn[key])
}

// Fraction turns a draw into a number in [0, 1).
func Fraction(draw uint64) float64 { return float64(draw>>11) / (1 << 53) }

// Jitter varies d by up to the given share of itself, either way.
func Jitter(d time.Duration, share float64, draw uint64) time.Duration {
	// The conversion forbids a fused multiply-add, which rounds differently on arm64.
	swing := float64(2*Fraction(draw)) - 1
	return d + time.Duration(float64(d)*share*swing)
}
