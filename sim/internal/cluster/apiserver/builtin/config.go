package builtin

import (
	"crypto/tls"
	"encoding/json"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

const frozenText = "field is immutable when `immutable` is set"

var configMapKind = define(Kind{
	Resource: "configmaps", Namespaced: true, ShortNames: []string{"cm"},
	Columns: []table.Column{table.Name, table.Count("Data", "data", "binaryData"), table.Age},
}, rulesOf[*corev1.ConfigMap]{
	validate: func(p place, c *corev1.ConfigMap) {
		validateConfigMap(p, c)
	},
	validateUpdate: func(p place, c, old *corev1.ConfigMap) {
		if validateFrozen(p, c.Immutable, old.Immutable) {
			if !same(c.Data, old.Data) {
				p.at("data").forbidden(frozenText)
			}
			if !same(c.BinaryData, old.BinaryData) {
				p.at("binaryData").forbidden(frozenText)
			}
		}
		validateConfigMap(p, c)
	},
})

var secretKind = define(Kind{
	Resource: "secrets", Namespaced: true,
	Columns: []table.Column{table.Name, table.Text("Type", "type", ""), table.Count("Data", "data"), table.Age},
}, rulesOf[*corev1.Secret]{
	defaults: func(s *corev1.Secret) {
		fill(&s.Type, corev1.SecretTypeOpaque)
		for key, value := range s.StringData {
			if s.Data == nil {
				s.Data = map[string][]byte{}
			}
			s.Data[key] = []byte(value)
		}
		s.StringData = nil
		for key, value := range s.Data {
			if value == nil {
				s.Data[key] = []byte{}
			}
		}
	},
	validate: func(p place, s *corev1.Secret) {
		validateSecret(p, s)
	},
	validateUpdate: func(p place, s, old *corev1.Secret) {
		immutable(p.at("type"), s.Type, old.Type)
		if validateFrozen(p, s.Immutable, old.Immutable) && !same(s.Data, old.Data) {
			p.at("data").forbidden(frozenText)
		}
		validateSecret(p, s)
	},
	warnings: func(s *corev1.Secret) []string {
		if s.Type != corev1.SecretTypeTLS {
			return nil
		}
		if _, err := tls.X509KeyPair(s.Data[corev1.TLSCertKey], s.Data[corev1.TLSPrivateKeyKey]); err != nil {
			return []string{err.Error()}
		}
		return nil
	},
	fields: func(s *corev1.Secret) fields.Set { return fields.Set{"type": string(s.Type)} },
})

// EnforceMountableSecrets is the annotation with which a ServiceAccount keeps its pods to the Secrets that it lists.
const EnforceMountableSecrets = "kubernetes.io/enforce-mountable-secrets"

var serviceAccountKind = define(Kind{
	Resource: "serviceaccounts", Namespaced: true, ShortNames: []string{"sa"},
	Subresources: []string{"token"}, ReturnsDeleted: true,
	Columns: []table.Column{table.Name, table.Count("Secrets", "secrets"), table.Age},
}, rulesOf[*corev1.ServiceAccount]{
	prepareCreate: keepSecretNames,
	prepareUpdate: func(a, _ *corev1.ServiceAccount) { keepSecretNames(a) },
	// The real server checks only the metadata.
	validate: func(place, *corev1.ServiceAccount) {},
	warnings: func(a *corev1.ServiceAccount) []string {
		if _, set := a.Annotations[EnforceMountableSecrets]; !set {
			return nil
		}
		return []string{"metadata.annotations[" + EnforceMountableSecrets + "]: deprecated in v1.32+; prefer separate namespaces to isolate access to mounted secrets"}
	},
})

func keepSecretNames(a *corev1.ServiceAccount) {
	for i, secret := range a.Secrets {
		a.Secrets[i] = corev1.ObjectReference{Name: secret.Name}
	}
}

// validateFrozen says whether the old object was immutable, and checks that the new one still is.
func validateFrozen(p place, frozen, old *bool) bool {
	if ptr.Deref(old, false) && !ptr.Deref(frozen, false) {
		p.at("immutable").forbidden(frozenText)
	}
	return ptr.Deref(old, false)
}

// validateKeys returns the size of the values.
func validateKeys[V string | []byte](p place, data map[string]V) (size int) {
	for _, key := range sortedKeys(data) {
		p.key(key).each(key, validation.IsConfigMapKey(key))
		size += len(data[key])
	}
	return size
}

func validateConfigMap(p place, c *corev1.ConfigMap) {
	size := validateKeys(p.at("data"), c.Data)
	for _, key := range sortedKeys(c.BinaryData) {
		if _, twice := c.Data[key]; twice {
			p.at("data").key(key).invalid(key, "duplicate of key present in binaryData")
		}
	}
	if size+validateKeys(p.at("binaryData"), c.BinaryData) > corev1.MaxSecretSize {
		p.at("").tooLong(corev1.MaxSecretSize)
	}
}

func validateSecret(root place, s *corev1.Secret) {
	p := root.at("data")
	if validateKeys(p, s.Data) > corev1.MaxSecretSize {
		p.tooLong(corev1.MaxSecretSize)
	}
	has := func(key string) bool { _, set := s.Data[key]; return set }
	need := func(keys ...string) {
		for _, key := range keys {
			if !has(key) {
				p.key(key).required("")
			}
		}
	}
	needJSON := func(key string) {
		need(key)
		if err := json.Unmarshal(s.Data[key], &map[string]any{}); has(key) && err != nil {
			p.key(key).invalid("<secret contents redacted>", err.Error())
		}
	}
	switch s.Type {
	case corev1.SecretTypeServiceAccountToken:
		root.at("metadata", "annotations").key(corev1.ServiceAccountNameKey).present(s.Annotations[corev1.ServiceAccountNameKey])
	case corev1.SecretTypeDockercfg:
		needJSON(corev1.DockerConfigKey)
	case corev1.SecretTypeDockerConfigJson:
		needJSON(corev1.DockerConfigJsonKey)
	case corev1.SecretTypeBasicAuth:
		if !has(corev1.BasicAuthUsernameKey) && !has(corev1.BasicAuthPasswordKey) {
			need(corev1.BasicAuthUsernameKey, corev1.BasicAuthPasswordKey)
		}
	case corev1.SecretTypeSSHAuth:
		p.key(corev1.SSHAuthPrivateKey).present(string(s.Data[corev1.SSHAuthPrivateKey]))
	case corev1.SecretTypeTLS:
		need(corev1.TLSCertKey, corev1.TLSPrivateKeyKey)
	}
}

// sameJSON ignores spacing and the order of keys.
func sameJSON(a, b []byte) bool {
	var x, y any
	if json.Unmarshal(a, &x) != nil || json.Unmarshal(b, &y) != nil {
		return string(a) == string(b)
	}
	return reflect.DeepEqual(x, y)
}
