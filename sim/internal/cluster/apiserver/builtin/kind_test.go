package builtin

import (
	"reflect"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/randfill"
)

// What each kind does is tested against the real server, in conformance/api. Here are the package's own contracts.

// forRandomObjects calls check with pairs of defaulted objects of every kind that has rules.
func forRandomObjects(t *testing.T, check func(t *testing.T, k *Kind, obj, old runtime.Object)) {
	for _, k := range Kinds() {
		if k.rules.validate == nil && k.rules.defaults == nil {
			continue
		}
		t.Run(k.Kind+"."+k.Version, func(t *testing.T) {
			for seed := range int64(25) {
				filler := randfill.NewWithSeed(seed).NilChance(0.2+0.15*float64(seed%5)).NumElements(0, 2).Funcs(
					func(s *string, c randfill.Continue) {
						words := []string{"", "a", "Not Valid", "None", "RollingUpdate", "Indexed", "ClientIP", "LoadBalancer", "hugepages-0", "TZ=", "5%"}
						*s = words[c.Intn(len(words))]
					},
					func(q *resource.Quantity, c randfill.Continue) {
						*q = *resource.NewScaledQuantity(c.Int63n(9)-2, resource.Scale(-c.Intn(6)))
					},
					func(v *intstr.IntOrString, c randfill.Continue) {
						*v = intstr.Parse([]string{"0", "-1", "5%", "x"}[c.Intn(4)])
					},
					func(*runtime.RawExtension, randfill.Continue) {},
					func(*metav1.FieldsV1, randfill.Continue) {},
				)
				var pair [2]runtime.Object
				for i := range pair {
					var err error
					if pair[i], err = scheme.Scheme.New(k.GroupVersionKind); err != nil {
						t.Fatal(err)
					}
					filler.Fill(pair[i])
					k.Default(pair[i])
				}
				if check(t, k, pair[0], pair[1]); t.Failed() {
					t.Fatalf("with seed %d", seed)
				}
			}
		})
	}
}

func TestDefaultingTwiceChangesNothing(t *testing.T) {
	forRandomObjects(t, func(t *testing.T, k *Kind, obj, _ runtime.Object) {
		again := obj.DeepCopyObject()
		if k.Default(again); !same(obj, again) {
			t.Error(quotedChange(obj, again))
		}
	})
}

// Stored objects are shared by all their readers.
func TestNoWriteModifiesTheOldObject(t *testing.T) {
	forRandomObjects(t, func(t *testing.T, k *Kind, obj, old runtime.Object) {
		before := old.DeepCopyObject()
		if k.Has("status") {
			status := obj.DeepCopyObject()
			k.PrepareStatus(status, old)
			k.ValidateStatus(status, old)
		}
		k.PrepareUpdate(obj, old)
		k.ValidateUpdate(obj, old)
		k.Warnings(obj, old)
		if !reflect.DeepEqual(old, before) {
			t.Error(quotedChange(before, old))
		}
	})
}

// The same seed must give the same run, and a refusal's text is part of it.
func TestErrorsComeInAFixedOrder(t *testing.T) {
	forRandomObjects(t, func(t *testing.T, k *Kind, obj, _ runtime.Object) {
		k.PrepareCreate(obj)
		first, second := k.ValidateCreate(obj), k.ValidateCreate(obj)
		for i := range first {
			if first[i].Field != second[i].Field {
				t.Errorf("error %d is at %s, and then at %s", i, first[i].Field, second[i].Field)
			}
		}
	})
}

func TestEveryStoredKindIsValidated(t *testing.T) {
	for _, k := range Kinds() {
		// Two kinds are validated in another version.
		if k.rules.validate == nil && slices.Contains(k.Verbs, "update") && k.Kind != "Event" && k.Group != "autoscaling" {
			t.Errorf("%s has no validation", k.Kind)
		}
	}
}
