package input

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

func records(data []byte) (list []record) {
	for len(data) > 0 && len(list) < mostRecords {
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
