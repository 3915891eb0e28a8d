package agent

import (
	"context"
	"io"
	"net"
	"net/http"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/engine/guest/wire"
)

// LookUpHost asks the service of that name for its addresses, with a request whose method is LOOKUP.
func LookUpHost(ctx context.Context, host string) ([]string, error) {
	own, _ := Hostname()
	switch {
	case net.ParseIP(host) != nil:
		return []string{host}, nil
	case host == "localhost" || host == own:
		return []string{"127.0.0.1"}, nil
	}
	unknown := &net.DNSError{Name: host, Err: "no such host", IsNotFound: true}
	// No name server knows what could not stand in a URL.
	if host == "" || strings.ContainsAny(host, " /:@?#%") {
		return nil, unknown
	}
	response, err := askService(ctx, wire.LookUp, "dns://"+strings.TrimSuffix(host, "."), nil)
	if err != nil || response.StatusCode >= http.StatusInternalServerError {
		return nil, &net.DNSError{Name: host, Err: "server misbehaving", IsTemporary: true}
	}
	body, _ := io.ReadAll(response.Body) // what is cut short names fewer addresses
	var addresses []string
	for _, word := range strings.Fields(string(body)) {
		if net.ParseIP(word) != nil {
			addresses = append(addresses, word)
		}
	}
	if response.StatusCode >= http.StatusBadRequest || len(addresses) == 0 {
		return nil, unknown
	}
	return addresses, nil
}

// LookUpIP is LookUpHost, with the addresses parsed.
func LookUpIP(ctx context.Context, host string) ([]net.IPAddr, error) {
	addresses, err := LookUpHost(ctx, host)
	var ips []net.IPAddr
	for _, address := range addresses {
		ips = append(ips, net.IPAddr{IP: net.ParseIP(address)})
	}
	return ips, err
}
