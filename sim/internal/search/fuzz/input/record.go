package input

import (
	"cmp"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/search/fuzz/shape"
)

// An input is a series of records. One starts at the first byte, and at each byte from
// marker up, so inserting or removing bytes disturbs only the records that they fall in.
const (
	marker      = 0xe0
	mostRecords = 8
)

// A verb is what a record does.
type verb uint8

const (
	change verb = iota
	drop
	empty
	changeLater
	dropLater
	emptyLater
	omit
	createLater
	remove
	strike
	schedule
)

// verbs gives the verb of each first byte, modulo 32. Stored corpora rest on this order.
var verbs = [32]verb{
	change, drop, changeLater, strike, change, empty, remove, change,
	drop, changeLater, strike, change, dropLater, omit, change, changeLater,
	drop, strike, change, emptyLater, createLater, changeLater, change, empty,
	schedule, drop, change, dropLater, remove, changeLater, strike, change,
}

// A record chooses a verb with its first byte, an object with its second, a field with the
// next two, and a value with the rest. Bytes that it lacks read as zero.
type record struct {
	verb         verb
	object, site int
	seed         uint64
}

func records(data []byte, most int) (list []record) {
	for len(data) > 0 && len(list) < most {
		r, n := record{verb: verbs[data[0]%32]}, 1
		for ; n < len(data) && data[n] < marker; n++ {
			switch b := int(data[n]); n {
			case 1:
				r.object = b
			case 2:
				r.site = b
			case 3:
				r.site += b * marker
			default:
				r.seed = r.seed*1099511628211 + uint64(b) + 1
			}
		}
		list, data = append(list, r), data[n:]
	}
	return list
}

// Seeds gives inputs for a slow target to start from: the empty one, and some that set from all that an input
// can down to a few fields. Go's fuzzer adds about a record at a time, which would take long to bring two fields together.
func (s *Space) Seeds(seed uint64) [][]byte {
	const count, densities = 32, 4
	draw, seeds := shape.NewDrawer(seed, nil), [][]byte{{}}
	for i := range count {
		var data []byte
		for n := range cmp.Or(s.Records, mostRecords) >> (i % densities) {
			v := change
			if n < 2 {
				v = shape.Pick(draw, change, changeLater, drop, empty)
			}
			data = append(data, byte(marker+slices.Index(verbs[:], v)))
			for range 5 {
				data = append(data, byte(draw.Below(marker)))
			}
		}
		seeds = append(seeds, data)
	}
	return seeds
}
