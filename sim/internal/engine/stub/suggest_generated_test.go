package stub

import (
	"net/url"
	"strings"
	"testing"
)

func TestASuggestionFitsOtherGeneratedNames(t *testing.T) {
	got := Suggest("GET", &url.URL{Host: "job-v9xm5-head.shop.svc.cluster.local:8265", Path: "/api/jobs/job-j487z/my-thing"})
	for _, want := range []string{`name: "job-head.shop.svc"`, `hosts: ["job-*-head.shop.svc"]`, `path: "/api/jobs/job-*/my-thing"`} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in\n%s", want, got)
		}
	}
}
