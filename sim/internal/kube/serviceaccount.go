package kube

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var serviceAccountRole = role{
	name: "serviceaccount", manager: controllerManager, watch: watchServiceAccounts, sync: syncServiceAccount,
	resume: func(w waker, o *object) { watchServiceAccounts(w, change{new: o, object: o}) },
}

const defaultServiceAccount = "default"

func watchServiceAccounts(w waker, ch change) {
	switch {
	case namespaces.is(ch.key) && ch.old == nil:
		w.wake(ch.key)
	case serviceAccounts.is(ch.key) && ch.Name == defaultServiceAccount && ch.new == nil:
		w.wake(namespaces.key("", ch.Namespace))
	}
}

func syncServiceAccount(p *pass, key Key) error {
	if ns := p.objects[key]; ns == nil || ns.deleting || p.objects[serviceAccounts.key(key.Name, defaultServiceAccount)] != nil {
		return nil
	}
	_, err := serviceAccounts.create(p, &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: key.Name, Name: defaultServiceAccount}})
	return err
}
