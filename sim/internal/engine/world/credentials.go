package world

import (
	"cmp"
	"context"
	"net/http"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/authentication/user"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
)

// tokenOf gives the token that a kubelet would mount for an account, which need not exist.
func (c *cluster) tokenOf(namespace, account string) string {
	if stored := c.server.Get(schema.GroupKind{Kind: "ServiceAccount"}, namespace, cmp.Or(account, "default")); stored != nil {
		return c.server.TokenOf(stored)
	}
	return "no-service-account"
}

// identityOf makes a process's token stand for its account, or for an administrator if it was given none.
func identityOf(serviceAccount, namespace, token string) context.Context {
	ctx := apiserver.WithToken(context.Background(), token)
	if serviceAccount == "" {
		return ctx
	}
	return apiserver.WithServiceAccount(ctx, namespace, serviceAccount)
}

// userOf gives the context in which the server checks a request's credentials. ownTransport is set if the request
// came by the transport of the config that the process was given.
func (l *link) userOf(request *http.Request, ownTransport bool) context.Context {
	switch token := apiserver.BearerToken(request); {
	case ownTransport:
	case l != l.replica.links[0] && !l.cluster.server.Issued(token):
		// The kubeconfig of another cluster is written before the run, when no good token can be had.
		return apiserver.WithToken(l.identity, token)
	case token == "":
		return apiserver.WithUser(l.identity, user.Anonymous)
	}
	return l.identity
}
