package cloudcredential

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/controllers/cloud"
	"github.com/reconsim/reconsim/controllers/gcp"
)

// iam is a client for the roles, services and accounts of a [gcp.Project].
type iam struct{ cloud.Client }

// servicesOf names the services that the roles' permissions belong to, going by their first word.
func (c iam) servicesOf(ctx context.Context, roles []string) ([]string, error) {
	var services []string
	for _, name := range roles {
		var role gcp.Role
		if err := c.Do(ctx, http.MethodGet, "/roles/"+url.PathEscape(strings.TrimPrefix(name, "roles/")), nil, &role); err != nil {
			return nil, fmt.Errorf("reading %s: %w", name, err)
		}
		for _, permission := range role.Permissions {
			word, _, _ := strings.Cut(permission, ".")
			services = append(services, word+".googleapis.com")
		}
	}
	slices.Sort(services)
	return slices.Compact(services), nil
}

func (c iam) checkEnabled(ctx context.Context, services []string) error {
	for _, service := range services {
		if err := c.Do(ctx, http.MethodGet, "/services/"+url.PathEscape(service), nil, nil); err != nil {
			return fmt.Errorf("checking the services that the roles need: %w", err)
		}
	}
	return nil
}

func (c iam) ensureAccount(ctx context.Context, name string, roles []string) error {
	if err := c.Do(ctx, http.MethodPut, "/accounts/"+name, gcp.Account{Roles: roles}, nil); err != nil {
		return fmt.Errorf("creating service account %s: %w", name, err)
	}
	return nil
}

// replaceKeys returns a new key. A key can be read only once, so any older one is lost, and is revoked.
func (c iam) replaceKeys(ctx context.Context, account string) (key string, err error) {
	path := "/accounts/" + account + "/keys"
	if err := c.Do(ctx, http.MethodDelete, path, nil, nil); err != nil {
		return "", fmt.Errorf("revoking the keys of %s: %w", account, err)
	}
	if err := c.Do(ctx, http.MethodPost, path, nil, &key); err != nil {
		return "", fmt.Errorf("creating a key for %s: %w", account, err)
	}
	return key, nil
}
