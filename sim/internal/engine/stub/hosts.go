package stub

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"strings"
)

// Route gives the service that answers for a URL, and whether there is one. hosts gives the
// patterns of a service: names or addresses, in which "*" stands for any text, with or
// without a port, and ranges of addresses. A name beats a wildcard or a range, then a
// pattern with a port beats one without, then the first service wins. aliases are other
// names of the URL's host.
func Route[S any](services []S, hosts func(S) []string, u *url.URL, aliases ...string) (best S, found bool) {
	port := cmp.Or(u.Port(), map[string]string{"http": "80", "https": "443"}[u.Scheme])
	names := append([]string{u.Hostname()}, aliases...)
	highest := 0
	for _, s := range services {
		for _, pattern := range hosts(s) {
			for _, name := range names {
				if r := rank(strings.ToLower(pattern), strings.ToLower(name), port); r > highest {
					best, highest = s, r
				}
			}
		}
	}
	return best, highest > 0
}

// ShortHost is the one spelling of a host that patterns are compared with.
func ShortHost(host string) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(host), "."), ".cluster.local")
}

func inCluster(host string) bool {
	return strings.HasSuffix(host, ".svc") || strings.HasSuffix(host, ".pod")
}

// rank says how closely a pattern fits, and is 0 if it does not.
func rank(pattern, written, port string) int {
	host, closeness := ShortHost(written), 1
	if name, wanted, err := net.SplitHostPort(pattern); err == nil {
		if wanted != port {
			return 0
		}
		pattern, closeness = name, 2
	}
	if within, err := netip.ParsePrefix(pattern); err == nil {
		if address, err := netip.ParseAddr(host); err == nil && within.Contains(address) {
			return closeness
		}
		return 0
	}
	switch {
	case ShortHost(strings.Trim(pattern, "[]")) == host:
		return closeness + 2
	case fits(pattern, host), fits(pattern, written), inCluster(host) && fits(pattern, host+".cluster.local"):
		return closeness
	}
	return 0
}

// fits reports whether text fits a pattern in which "*" stands for any text.
func fits(pattern, text string) bool {
	literal, rest, wild := strings.Cut(pattern, "*")
	text, starts := strings.CutPrefix(text, literal)
	if !starts || !wild {
		return starts && text == ""
	}
	for skip := range len(text) + 1 {
		if fits(rest, text[skip:]) {
			return true
		}
	}
	return false
}
