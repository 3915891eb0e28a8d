// Package gcp models a Google Cloud project, and OpenShift's machine provider for it.
package gcp

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/reconsim/reconsim/controllers/cloud"
)

// A Role is a predefined role. Google can add to its permissions at any time.
type Role struct {
	Permissions []string `json:"permissions"`
}

// An Account is a service account.
type Account struct {
	Roles []string `json:"roles"`
	// Keys is the number of valid keys.
	Keys int `json:"keys,omitempty"`
}

// A Project is a [cloud.Compute] that takes a service account's key, and has these routes too:
//
//	GET    /roles/ID
//	PATCH  /roles/ID               a [Role]: add its permissions
//	GET    /services/NAME          403 unless the service is enabled
//	PUT    /services/NAME          enable it
//	PUT    /accounts/NAME          an [Account]: create it, or set its roles
//	POST   /accounts/NAME/keys     make a key
//	DELETE /accounts/NAME/keys     revoke them all
type Project struct {
	*cloud.Compute
	roles    map[string][]string
	enabled  map[string]bool
	accounts map[string]Account
	// keys gives each valid key's account.
	keys   map[string]string
	issued int
}

// NewProject returns a project in us-central1, with the services that OpenShift's installer asks for.
func NewProject() *Project {
	p := &Project{
		Compute: cloud.NewCompute(cloud.Offer{
			Scheme: "gce",
			Types:  map[string]cloud.MachineType{"n1-standard-4": {Arch: "amd64", CPUs: 4, MemoryMiB: 15360}},
			Images: map[string]string{"rhcos": "amd64"},
			Zones:  map[string]bool{"us-central1-a": true, "us-central1-b": true, "us-central1-c": true},
		}),
		// Each role has a sample of its real permissions.
		roles: map[string][]string{
			"compute.instanceAdmin.v1":  {"compute.instances.create", "compute.instances.delete", "compute.instances.get"},
			"compute.loadBalancerAdmin": {"compute.targetPools.addInstance", "compute.targetPools.get"},
			"iam.serviceAccountUser":    {"iam.serviceAccounts.actAs"},
			"dns.admin":                 {"dns.changes.create"},
			"storage.admin":             {"storage.buckets.create"},
		},
		enabled:  map[string]bool{"compute.googleapis.com": true, "dns.googleapis.com": true, "iam.googleapis.com": true, "storage.googleapis.com": true},
		accounts: map[string]Account{},
		keys:     map[string]string{},
	}
	p.Authorize = p.authorize
	p.Handle("GET /roles/{id}", p.getRole)
	p.Handle("PATCH /roles/{id}", p.extendRole)
	p.Handle("GET /services/{name}", p.checkService)
	p.Handle("PUT /services/{name}", p.enableService)
	p.Handle("PUT /accounts/{name}", p.putAccount)
	p.Handle("POST /accounts/{name}/keys", p.createKey)
	p.Handle("DELETE /accounts/{name}/keys", p.revokeKeys)
	return p
}

// State returns the instances, the enabled services and the accounts, without their keys.
func (p *Project) State() any {
	instances := p.Instances()
	p.Lock()
	defer p.Unlock()
	accounts := maps.Clone(p.accounts)
	for _, name := range p.keys {
		account := accounts[name]
		account.Keys++
		accounts[name] = account
	}
	return struct {
		Instances map[string]cloud.Instance `json:"instances"`
		Services  []string                  `json:"services"`
		Accounts  map[string]Account        `json:"accounts"`
	}{instances, slices.Sorted(maps.Keys(p.enabled)), accounts}
}

func (p *Project) authorize(r *http.Request) *cloud.Error {
	account, valid := p.keys[strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")]
	if !valid {
		return cloud.Refuse(http.StatusUnauthorized, "the request has no valid key")
	}
	if !slices.Contains(p.accounts[account].Roles, "roles/compute.instanceAdmin.v1") {
		return cloud.Refuse(http.StatusForbidden, "account %q may not manage instances", account)
	}
	return nil
}

func (p *Project) getRole(r *http.Request) (any, *cloud.Error) {
	permissions, known := p.roles[r.PathValue("id")]
	if !known {
		return nil, cloud.Refuse(http.StatusNotFound, "there is no role %q", r.PathValue("id"))
	}
	return Role{Permissions: permissions}, nil
}

func (p *Project) extendRole(r *http.Request) (any, *cloud.Error) {
	var added Role
	if _, refusal := p.getRole(r); refusal != nil {
		return nil, refusal
	}
	if refusal := cloud.Decode(r, &added); refusal != nil {
		return nil, refusal
	}
	p.roles[r.PathValue("id")] = append(p.roles[r.PathValue("id")], added.Permissions...)
	return p.getRole(r)
}

func (p *Project) checkService(r *http.Request) (any, *cloud.Error) {
	if !p.enabled[r.PathValue("name")] {
		return nil, cloud.Refuse(http.StatusForbidden, "%s is not enabled in the project", r.PathValue("name"))
	}
	return nil, nil
}

func (p *Project) enableService(r *http.Request) (any, *cloud.Error) {
	p.enabled[r.PathValue("name")] = true
	return nil, nil
}

func (p *Project) putAccount(r *http.Request) (any, *cloud.Error) {
	var account Account
	if refusal := cloud.Decode(r, &account); refusal != nil {
		return nil, refusal
	}
	p.accounts[r.PathValue("name")] = Account{Roles: account.Roles}
	return nil, nil
}

func (p *Project) createKey(r *http.Request) (any, *cloud.Error) {
	name := r.PathValue("name")
	if _, known := p.accounts[name]; !known {
		return nil, cloud.Refuse(http.StatusNotFound, "there is no account %q", name)
	}
	p.issued++
	// With the time in it, a key differs from run to run as a real one does, and still follows the seed.
	key := fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%s/%d/%d", name, p.issued, time.Now().UnixNano())))
	p.keys[key] = name
	return key, nil
}

func (p *Project) revokeKeys(r *http.Request) (any, *cloud.Error) {
	maps.DeleteFunc(p.keys, func(_, account string) bool { return account == r.PathValue("name") })
	return nil, nil
}
