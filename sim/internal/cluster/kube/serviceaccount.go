package kube

import (
	"cmp"
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/standard"
)

var serviceAccountRole = role{
	name: "serviceaccount", manager: controllerManager, watch: watchServiceAccounts, sync: syncServiceAccount,
	resume: resumeNamespace,
}

func resumeNamespace(w waker, o *object) {
	if namespaces.is(o.key) {
		w.wake(o.key)
	}
}

const defaultServiceAccount = "default"

func watchServiceAccounts(w waker, ch change) {
	switch {
	case namespaces.is(ch.key) && ch.old == nil:
		w.wake(ch.key)
	case serviceAccounts.is(ch.key) && ch.new == nil:
		if ch.Name == defaultServiceAccount {
			w.wake(namespaces.key("", ch.Namespace))
		}
		w.wake(w.keys(needing(ch.key))...)
	case isToken(secrets.of(ch.new)):
		w.wake(ch.key)
	}
}

func syncServiceAccount(p *reconcile, key Key) error {
	if secrets.is(key) {
		return p.fillToken(secrets.get(p.Cluster, key.Namespace, key.Name))
	}
	if ns := p.objects[key]; ns == nil || ns.deleting || p.objects[serviceAccounts.key(key.Name, defaultServiceAccount)] != nil {
		return nil
	}
	_, err := serviceAccounts.create(p, &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: key.Name, Name: defaultServiceAccount}})
	return err
}

func isToken(secret *corev1.Secret) bool {
	return secret != nil && secret.Type == corev1.SecretTypeServiceAccountToken
}

func accountOf(token *corev1.Secret) Key {
	return serviceAccounts.key(token.Namespace, token.Annotations[corev1.ServiceAccountNameKey])
}

// fillToken gives a token Secret what it lacks, or deletes it if its account is gone.
func (p *reconcile) fillToken(secret *corev1.Secret) error {
	if !isToken(secret) || secret.DeletionTimestamp != nil {
		return nil
	}
	account := p.objects[accountOf(secret)]
	if account == nil || cmp.Or(secret.Annotations[corev1.ServiceAccountUIDKey], account.UID) != account.UID {
		return secrets.delete(p, secret)
	}
	_, err := secrets.edit(p, "", secret, func(secret *corev1.Secret) {
		secret.Annotations[corev1.ServiceAccountUIDKey] = account.UID
		data := map[string][]byte{
			corev1.ServiceAccountTokenKey:     []byte(p.server.TokenIn(account.Object, secret)),
			corev1.ServiceAccountNamespaceKey: []byte(secret.Namespace),
			corev1.ServiceAccountRootCAKey:    []byte(standard.Authority),
		}
		maps.Copy(data, secret.Data)
		secret.Data = data
	})
	return err
}
