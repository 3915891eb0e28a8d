package process

import (
	"cmp"
	"slices"
	"strconv"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
)

func TestArrangeSortsByRankAndThenCuts(t *testing.T) {
	for order := range uint64(200) {
		var list corev1.PodList
		var want, got []string
		for n := range order % 20 {
			want = append(want, strconv.Itoa(int(n)))
			list.Items = append(list.Items, corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: want[n]}})
		}
		rank := func(name string) uint64 { return kernel.Mix(order, kernel.Key("", name)) }
		slices.SortFunc(want, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
		want = want[:min(len(want), 15)]

		count := arrange(&list, order, 15)
		for _, pod := range list.Items {
			got = append(got, pod.Name)
		}
		if !slices.Equal(got, want) || count != len(want) {
			t.Fatalf("order %d: got %v (%d), want %v", order, got, count, want)
		}
	}
}
