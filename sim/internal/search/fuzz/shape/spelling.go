package shape

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

var (
	binaryQuantity = regexp.MustCompile(`^(\d{1,9})([MGT])i$`)
	cores          = regexp.MustCompile(`^(\d{1,9})(m?)$`)
	cpuName        = regexp.MustCompile(`(?i)cpu`)
	imageName      = regexp.MustCompile(`(?i)images?$`)
	// measureName matches numbers that can be large without there being that many of anything.
	measureName = regexp.MustCompile(`(?i)port$|percent|weight|priority|seconds|minutes|days|timeout|ttl`)
)

// holdsQuantity reports whether s is how a CRD describes a resource.Quantity.
func (s *Shape) holdsQuantity() bool {
	return s.format == "quantity" || s.Type == IntOrString && s.pattern != nil && s.allows("1Gi")
}

// Spellings gives another way to write a quantity or a duration, which is not the one that
// Kubernetes stores: 1024Mi for 1Gi, 1000m for 1, 0.5 for 500m, and 60s for 1m.
func Spellings(s *Shape, name string, value any) []any {
	text, _ := value.(string)
	if n, whole := value.(int64); whole && s.holdsQuantity() {
		text = strconv.FormatInt(n, 10)
	}
	var other string
	if m := binaryQuantity.FindStringSubmatch(text); m != nil {
		n, _ := strconv.Atoi(m[1])
		other = strconv.Itoa(n*1024) + map[string]string{"M": "Ki", "G": "Mi", "T": "Gi"}[m[2]]
	} else if m := cores.FindStringSubmatch(text); m != nil && (s.holdsQuantity() || cpuName.MatchString(name)) {
		n, _ := strconv.Atoi(m[1])
		if other = m[1] + "000m"; m[2] == "m" {
			other = strconv.FormatFloat(float64(n)/1000, 'f', -1, 64)
		}
	} else if d, err := time.ParseDuration(text); err == nil && d >= time.Second {
		if other = strconv.FormatFloat(d.Seconds(), 'f', -1, 64) + "s"; other == text {
			other = strconv.FormatInt(d.Milliseconds(), 10) + "ms"
		}
	}
	if other == "" || len(s.enum) > 0 || !s.allows(other) {
		return nil
	}
	return []any{other}
}

// mostCounted is the largest count that is tried for being a bound, since there may then be that many pods.
const mostCounted = 32

// edges gives the bounds of s, and the forms of a value that a parser is likely to forget.
func (s *Shape) edges(name string, value any) (edges []any) {
	if len(s.enum) > 0 {
		return nil
	}
	var texts []string
	switch v := value.(type) {
	case int64:
		if s.low >= -mostCounted {
			edges = append(edges, s.fit(s.low))
		}
		if s.high <= max(mostCounted, 2*v) || s.high < 1<<20 && measureName.MatchString(name) {
			edges = append(edges, s.fit(s.high))
		}
		if v < 10 && s.high > 11 && s.Type == Integer {
			// As text, 10 sorts ahead of 2.
			edges = append(edges, s.fit(11))
		}
		if s.Type == IntOrString {
			texts = []string{"50%"}
		}
	case string:
		if repository, _, _ := strings.Cut(v, ":"); imageName.MatchString(name) && v != "" {
			texts = []string{"registry.example.com:5000/" + v, repository + "@sha256:" + strings.Repeat("0123abcd", 8), repository}
		}
		if s.most <= 1024 && s.most > len(v) && s.format == "" {
			texts = append(texts, v+strings.Repeat("a", s.most-len(v)))
		}
	}
	for _, text := range slices.DeleteFunc(texts, func(text string) bool { return !s.allows(text) }) {
		edges = append(edges, text)
	}
	return edges
}
