package secret

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"math/rand/v2"
	"net/url"
	"strconv"
	"strings"
	"testing"
)

func knowing(values ...string) *Set {
	s := new(Set)
	for _, value := range values {
		s.Learn([]byte(value))
	}
	return s
}

func inJSON(text string) string {
	data, _ := json.Marshal(text)
	return string(data)
}

func inBase64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func TestWhatIsHidden(t *testing.T) {
	const pem = "-----BEGIN KEY-----\nMIIEvQIBADANBgkqhkiG9w0BAQEFAASC\nBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj\nk9Zx2Q==\n-----END KEY-----\n"
	for _, c := range []struct{ value, text, want string }{
		{"hunter2\n", "db://root:hunter2@db", "db://root:[secret 1]@db"},
		{`p"w&<d>`, inJSON(strconv.Quote(`p"w&<d>`)), `"\"[secret 1]\""`},
		{"a b/c?d", "?p=" + url.QueryEscape("a b/c?d") + "&q=1", "?p=[secret 1]&q=1"},
		{pem, "panic: " + strings.ReplaceAll(pem, "\n", "\n\t"), "panic: [secret 1]\n\t"},
		{pem, "BKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj", "[secret 1]"},
		{pem, "k9Zx2Q==", "[secret 1]"},
		{"hunter2hunter3", "Basic " + inBase64("root:hunter2hunter3"), "Basic cm9vdDp[secret 1]w=="},
		{"correcthorse", "it starts with correc...", "it starts with [secret 1]..."},
		{"4711", `pin=4711 in 0.4711s at 14711`, `pin=[secret 1] in 0.4711s at 14711`},
		{"mole", `a molecule, a\nmole`, `a molecule, a\n[secret 1]`},
		{"secret1", "[secret 1] secret1", "[secret 1] [secret 1]"},
		{"test-secret-value", "got test-secret-value", "got [secret 1]"},
		{"[db]\npassword = tulips\n", "wrong password tulips", "wrong password [secret 1]"},
		{"amqp://app:tulips@mq", "wrong password tulips", "wrong password [secret 1]"},
		{"PaSsWoRd", "PaSsWoRd", "[secret 1]"},
		{"😀😀", `\ud83d\ude00\ud83d\ude00`, "[secret 1]"},
	} {
		if got := knowing(c.value).Hide(c.text); got != c.want {
			t.Errorf("%q in %q: got %q, want %q", c.value, c.text, got, c.want)
		}
	}
}

func TestANameThatIsBuiltOnTheSpecStays(t *testing.T) {
	s := knowing("cluster1-superuser")
	s.Given(map[string]any{"spec": map[string]any{"clusterName": "cluster1"}})
	s.Made("cluster1-superuser")
	if text := "Secret cluster1-superuser, Service cluster1-seeds"; s.Hide(text) != text {
		t.Errorf("got %s", s.Hide(text))
	}
}

func TestOrdinaryWordsStay(t *testing.T) {
	s := knowing("webshop", "shop-floor", "webshop-db", "postgres", "true", "object", "2025", "1", "nginx-proxy", "flavour", "2025-01-01T00:00:05Z", "k3j4h5g6f7",
		"postgres://app:x7Hq2Lp9@webshop-db.default.svc:5432/app", "apiVersion: v1\nkind: Config\n# seconds until the connection is closed\n")
	s.Given(map[string]any{"kind": "Widget", "metadata": map[string]any{"name": "webshop", "namespace": "my-shop-floor"}, "spec": map[string]any{"flavour": "k3j4h5g6f7"}})
	s.Made("webshop-db")
	s.Made("k3j4h5g6f7")
	s.Publish("example.com/nginx-proxy:1")
	const text = `{"object":"Widget my-shop-floor/webshop","apiVersion":"v1","kind":"ConfigMap","at":"2025-01-01T00:00:05Z","ready":true,"n":1}
webshop-db.default.svc: connection refused by postgres; spec.flavour; nginx-proxy`
	if got := s.Hide(text); got != text {
		t.Errorf("got %s", got)
	}
	for _, text := range []string{"k3j4h5g6f7", "x7Hq2Lp9", inBase64("webshop")} {
		if s.Hide(text) == text {
			t.Errorf("%s is not hidden", text)
		}
	}
}

var alphabets = []string{letters, digits, letters + digits, "0123456789abcdef", letters + digits + "+/=", letters + " \n\t", "abc" + `!"#$%&'()*+,-./:;<=>?@[\]^_{|}~`, "äöüßжщюя密码鍵😀xyz", ""}

// randomValue draws from an alphabet, where the empty one stands for all bytes.
func randomValue(r *rand.Rand) string {
	alphabet := []rune(alphabets[r.IntN(len(alphabets))])
	var value []byte
	for length := 6 + r.IntN(1<<(1+r.IntN(11))); len(value) < length || len(skeletonOf(string(value))) < 6; {
		if len(alphabet) == 0 {
			value = append(value, byte(r.Uint32()))
		} else {
			value = append(value, string(alphabet[r.IntN(len(alphabet))])...)
		}
	}
	return string(value)
}

var encodings = []func(string) string{
	strings.Clone, strings.Clone, strings.Clone, strings.TrimSpace, inBase64,
	func(v string) string { return inBase64("u:" + v + "!") },
	func(v string) string { return base64.RawURLEncoding.EncodeToString([]byte("user" + v)) },
	func(v string) string { return fmt.Sprintf("%x", v) },
	func(v string) string { return fmt.Sprint([]byte(v)) },
	func(v string) string { return fmt.Sprintf("%#v", []byte(v)) },
}

var quotings = []func(string) string{
	strconv.Quote, strconv.QuoteToASCII, inJSON, url.QueryEscape, url.PathEscape, html.EscapeString,
	func(v string) string { return strings.ReplaceAll(v, "\n", "\n\t  ") },
	func(v string) string { return strings.ReplaceAll(v, "'", "''") },
	func(v string) string { return strings.Join(strings.Fields(v), " ") },
}

// However a value is written and cut, all that is left of it is a few characters at the ends.
func TestNoWritingOfAValueShowsIt(t *testing.T) {
	for seed := range uint64(1000) {
		r := rand.New(rand.NewPCG(seed, 0))
		value := randomValue(r)
		s := knowing(randomValue(r), value)
		encoding := r.IntN(len(encodings))
		text := encodings[encoding](value)
		for range r.IntN(4) {
			text = quotings[r.IntN(len(quotings))](text)
		}
		if len(skeletonOf(text)) > 300 && r.IntN(2) == 0 {
			text = text[r.IntN(len(text)/3) : len(text)-r.IntN(len(text)/3)]
		}
		hidden := s.Hide("it is " + text + " now")
		left := skeletonOf(strings.TrimSuffix(strings.TrimPrefix(hidden, "it is "), " now"))
		// What was put round the value stays, as does an escape that the cut broke.
		if !strings.Contains(hidden, "[secret 2]") || len(left) > 24 {
			t.Errorf("seed %d, encoding %d: of %.200q is left %.200q", seed, encoding, value, hidden)
		}
		if again := s.Hide(hidden); again != hidden {
			t.Errorf("seed %d: %q is hidden again as %q", seed, hidden, again)
		}
	}
}

func BenchmarkHide(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 0))
	s := new(Set)
	for range 20 {
		s.Learn([]byte(randomValue(r)))
	}
	text := strings.Repeat(`{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a"},"data":{"a":"say \"b\"\n"}}`, 20)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		s.Hide(text)
	}
}
