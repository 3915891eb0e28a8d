package kube

import (
	"encoding/binary"
	"net/netip"
)

var (
	nodeRange         = netip.MustParsePrefix("10.0.0.0/16")
	podRange          = netip.MustParsePrefix("10.128.0.0/10")
	loadBalancerRange = netip.MustParsePrefix("198.18.0.0/15")
)

// IsPodAddress reports whether an address lies in the range that pods get theirs from.
func IsPodAddress(address netip.Addr) bool { return podRange.Contains(address) }

// freeAddress gives an address in a range that nothing holds. It follows from the key,
// so an object gets the same one whatever was made before it.
func (c *Cluster) freeAddress(within netip.Prefix, key Key) string {
	base, size := binary.BigEndian.Uint32(within.Addr().AsSlice()), uint32(1)<<(32-within.Bits())
	first := uint32(hash(key.Namespace, key.Name))
	var address string
	for i := range size {
		var bytes [4]byte
		binary.BigEndian.PutUint32(bytes[:], base+(first+i)%size)
		address = netip.AddrFrom4(bytes).String()
		if bytes[3] != 0 && bytes[3] != 255 && len(c.sets[withAddress(address)]) == 0 {
			break
		}
	}
	return address
}
