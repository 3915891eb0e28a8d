package sim_test

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
)

// mark is in each planted value, at least once in any 40 bytes. No quoting changes it.
const mark = "ZQX"

func plantedValue(r *rand.Rand) string {
	alphabet := [][]string{
		strings.Split("abcdefghijklmnopqrstuvwxyz0123456789", ""),
		strings.Split(`ab!"#$%&'()*+,-./:;<=>?@[\]^_{|}~`, ""),
		strings.Split("word \n\t", ""),
		{"é", "ж", "密", "😀", "\x00", "\xff", "a"},
	}[r.IntN(4)]
	value := ""
	for length := 1 << r.IntN(16); len(value) < length; {
		value += mark + strconv.Itoa(100+r.IntN(900))
		for range r.IntN(9) {
			value += alphabet[r.IntN(len(alphabet))]
		}
	}
	return value
}

// careless writes a value in one of the ways that operators do.
func careless(r *rand.Rand, value string) string {
	switch r.IntN(7) {
	case 0:
		value = value[:min(len(value), 200+r.IntN(100))] + "..."
	case 1:
		value = strings.ReplaceAll(strings.TrimSpace(value), "\n", "\n    ")
	case 2:
		value = url.QueryEscape(value)
	case 3:
		value = base64.StdEncoding.EncodeToString([]byte("user"[r.IntN(3):] + ":" + value))
	case 4:
		value = fmt.Errorf("log in: %w", fmt.Errorf("%q", fmt.Sprintf("%q", value))).Error()
	}
	// The padding moves the value across the places where long text is cut.
	return strings.Repeat("so ", []int{0, 55 + r.IntN(10), 5455 + r.IntN(10)}[r.IntN(3)]) + value + strings.Repeat(" so", r.IntN(100))
}

func TestNoPlantedSecretReachesAnyOutput(t *testing.T) {
	for seed := range uint64(9) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 0))
			given, madeUp := plantedValue(r), plantedValue(r)
			var texts []string
			for range 6 {
				texts = append(texts, careless(r, given))
			}
			early, inGoroutine := careless(r, madeUp), seed == 0
			p := operator(func(ctx context.Context, c client.Client, cm *corev1.ConfigMap) (reconcile.Result, error) {
				log.FromContext(ctx).Error(errors.New(texts[0]), early, "bytes", []byte(given))
				klog.Info(texts[1])
				own := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: work, Name: "own"}, Data: map[string][]byte{"a": []byte(madeUp)}}
				if c.Create(ctx, own) == nil {
					return reconcile.Result{}, errors.New(texts[2])
				}
				cm.Data, cm.Labels = map[string]string{"copy": texts[3]}, nil
				_ = c.Update(ctx, cm)
				cm.Labels = map[string]string{"refused": "!" + texts[4]}
				_ = c.Update(ctx, cm)
				if inGoroutine {
					go func() { panic(texts[5]) }()
					select {}
				}
				panic(texts[5])
			})
			objects := fmt.Sprintf("{apiVersion: v1, kind: Secret, metadata: {name: given}, data: {a: %s, b: %s}}\n---\n{apiVersion: v1, kind: ConfigMap, metadata: {namespace: work, name: storefront}}",
				base64.StdEncoding.EncodeToString([]byte(given)), base64.StdEncoding.EncodeToString([]byte("storefront")))
			dir := t.TempDir()
			var printed string
			if inGoroutine {
				// The panic ends the process, and shrinking then leaves out the Secret.
				printed = fmt.Sprint(sim.Check(t, p.Program, sim.YAML(objects), sim.Report(dir), sim.Runs(1), sim.Expect(check.Panic)).Findings)
			} else {
				printed = failureOf(t, func(t testing.TB) {
					sim.Run(t, func(w *sim.World) {
						w.ApplyYAML(objects)
						w.Start(p)
						w.Run(2 * time.Second)
					}, sim.Report(dir))
				})
			}
			wantText(t, printed, "panic", "ConfigMap work/storefront")
			files := reportFiles(t, dir)
			wantText(t, files["controllers.log"], "[secret ")
			files["the test's output"] = printed
			for name, text := range files {
				for _, leak := range []string{mark + "1", mark + "2", mark + "3", mark + "4", mark + "5", mark + "6", mark + "7", mark + "8", mark + "9", inBase64(given, 0), inBase64(given, 1), inBase64(given, 2)} {
					if at := strings.Index(text, leak); at >= 0 {
						t.Errorf("%s holds %q", name, text[max(at-60, 0):min(at+60, len(text))])
					}
				}
			}
		})
	}
}

// inBase64 is how the start of a value reads within a longer text in base64.
func inBase64(value string, skip int) string {
	return base64.RawStdEncoding.EncodeToString([]byte(value[skip:min(len(value), skip+9)]))
}
