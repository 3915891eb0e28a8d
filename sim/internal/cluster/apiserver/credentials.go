package apiserver

import (
	"context"
	"crypto/subtle"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	authenticationv1 "k8s.io/api/authentication/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"
	"k8s.io/apiserver/pkg/authentication/user"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/rbac"
)

// A request acts as the user of its context, unless its headers bring a token or ask for impersonation.
type (
	userKey  struct{}
	tokenKey struct{}
)

var admin = &rbac.User{Name: "system:admin", Groups: []string{user.SystemPrivilegedGroup, user.AllAuthenticated}}

// WithUser returns a context whose requests are subject to RBAC. Any other is an administrator's.
func WithUser(ctx context.Context, name string, groups ...string) context.Context {
	return context.WithValue(ctx, userKey{}, newUser(name, groups))
}

// WithServiceAccount is [WithUser] for a ServiceAccount.
func WithServiceAccount(ctx context.Context, namespace, name string) context.Context {
	return WithUser(ctx, serviceaccount.MakeUsername(namespace, name))
}

// WithController is [WithUser] for one of the cluster's own controllers. Admission sees who it is, and RBAC lets it by.
func WithController(ctx context.Context, name string, groups ...string) context.Context {
	u := newUser(name, groups)
	u.Trusted = true
	return context.WithValue(ctx, userKey{}, u)
}

// WithToken returns a context in which a bearer token stands for the context's own user.
func WithToken(ctx context.Context, token string) context.Context {
	return context.WithValue(ctx, tokenKey{}, token)
}

// BearerToken returns a request's token, or "".
func BearerToken(r *http.Request) string {
	if method, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(method, "Bearer") {
		return token
	}
	return ""
}

// newUser adds the groups that follow from a name.
func newUser(name string, groups []string) *rbac.User {
	if namespace, _, err := serviceaccount.SplitUsername(name); err == nil && len(groups) == 0 {
		groups = serviceaccount.MakeGroupNames(namespace)
	}
	switch {
	case slices.Contains(groups, user.AllUnauthenticated):
	case name == user.Anonymous:
		groups = append(slices.Clip(groups), user.AllUnauthenticated)
	case !slices.Contains(groups, user.AllAuthenticated):
		groups = append(slices.Clip(groups), user.AllAuthenticated)
	}
	return &rbac.User{Name: name, Groups: groups}
}

func userInfo(u *rbac.User) authenticationv1.UserInfo {
	return authenticationv1.UserInfo{Username: u.Name, UID: u.UID, Groups: u.Groups, Extra: extraAs[authenticationv1.ExtraValue](u)}
}

// extraAs converts a user's extra values, for which each API group has a type of its own.
func extraAs[V ~[]string](u *rbac.User) map[string]V {
	if len(u.Extra) == 0 {
		return nil
	}
	extra := map[string]V{}
	for key, values := range u.Extra {
		extra[key] = values
	}
	return extra
}

// authenticate sets the user from the request's headers.
func (x *exchange) authenticate() (err error) {
	own, _ := x.ctx.Value(tokenKey{}).(string)
	if token := BearerToken(x.http); token != "" && subtle.ConstantTimeCompare([]byte(token), []byte(own)) != 1 {
		if x.user, _, err = x.server.userOf(token, nil); err != nil {
			return apierrors.NewUnauthorized("Unauthorized")
		}
	}
	for key := range x.http.Header {
		if strings.HasPrefix(key, "Impersonate-") {
			return x.impersonate(x.http.Header)
		}
	}
	return nil
}

// impersonate changes the user, who needs the right to each part of the new identity.
func (q *request) impersonate(header http.Header) error {
	name, groups := header.Get(authenticationv1.ImpersonateUserHeader), header.Values(authenticationv1.ImpersonateGroupHeader)
	if name == "" {
		return apierrors.NewInternalError(errors.New("requested groups, a UID or extras without impersonating a user"))
	}
	u, needed := newUser(name, groups), []rbac.Action{{Resource: "users", Name: name}}
	if namespace, account, err := serviceaccount.SplitUsername(name); err == nil {
		needed[0] = rbac.Action{Resource: "serviceaccounts", Namespace: namespace, Name: account}
	}
	for _, group := range groups {
		needed = append(needed, rbac.Action{Resource: "groups", Name: group})
	}
	u.Extra = map[string][]string{}
	for _, key := range slices.Sorted(maps.Keys(header)) {
		escaped, isExtra := strings.CutPrefix(key, authenticationv1.ImpersonateUserExtraHeaderPrefix)
		if extra, err := url.PathUnescape(strings.ToLower(escaped)); isExtra && err == nil {
			u.Extra[extra] = header[key]
			for _, value := range header[key] {
				needed = append(needed, rbac.Action{Group: authenticationv1.GroupName, Resource: "userextras", Subresource: extra, Name: value})
			}
		}
	}
	if u.UID = header.Get(authenticationv1.ImpersonateUIDHeader); u.UID != "" {
		needed = append(needed, rbac.Action{Group: authenticationv1.GroupName, Resource: "uids", Name: u.UID})
	}
	for _, action := range needed {
		action.Verb = "impersonate"
		if err := q.require(action); err != nil {
			return err
		}
	}
	q.user = u
	return nil
}
