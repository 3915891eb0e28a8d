package report_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

// tool finds a program that only `make ci` needs.
func tool(t *testing.T, name string) string {
	t.Helper()
	if os.Getenv("RECONSIM_TOOLS") != "1" {
		t.Skipf("needs %s; set RECONSIM_TOOLS=1", name)
	}
	path, err := exec.LookPath(name)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func output(t *testing.T, program string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, stdout, &stderr)
	}
	return stdout
}

// prometheus serves a database on the loopback interface, and returns its URL.
func prometheus(t *testing.T, database string) string {
	config := filepath.Join(t.TempDir(), "prometheus.yml")
	writeFile(t, config, "")
	server := exec.Command(tool(t, "prometheus"), "--config.file="+config, "--storage.tsdb.path="+database,
		"--storage.tsdb.retention.time=100y", "--web.listen-address=127.0.0.1:0")
	log, err := server.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = server.Process.Kill(), server.Wait() })
	var address, all string
	for lines := bufio.NewScanner(log); lines.Scan(); all += lines.Text() + "\n" {
		if m := regexp.MustCompile(`"Listening on".* address=(\S+)`).FindStringSubmatch(lines.Text()); m != nil {
			address = m[1]
		}
		if address != "" && strings.Contains(all+lines.Text(), "Server is ready") {
			return "http://" + address
		}
	}
	t.Fatalf("prometheus ended:\n%s", all)
	return ""
}

func TestToolsPrometheusTakesTheMetrics(t *testing.T) {
	promtool, out, database := tool(t, "promtool"), t.TempDir(), t.TempDir()
	s := begin(t, out, "widgets", "default")
	s.troubles()
	s.now = 2 * time.Hour
	s.loop(widgets(7), 6000)
	res := s.finish(s.end(true))
	odd, _ := saying(t, out, "odd", awkward, nil)
	for _, run := range []*story{s, odd} {
		output(t, promtool, "tsdb", "create-blocks-from", "openmetrics", filepath.Join(run.dir, "metrics.om"), database)
	}
	url := prometheus(t, database)

	const mine = `{variant="default"}`
	for _, q := range []struct {
		query string
		at    time.Duration
		want  float64
	}{
		{"sum(controller_runtime_reconcile_total" + mine + ")", s.now, float64(res.Totals.Reconciles)},
		{"sum(rest_client_requests_total" + mine + ")", s.now, float64(res.Totals.Requests)},
		{`sum(reconsim_requests_total{verb="update",kind="Widget",code="409"})`, s.now, 1},
		{"sum(controller_runtime_reconcile_total" + mine + ")", 20 * time.Minute, 7}, // deep in a quiet stretch
		{"sum(rate(controller_runtime_reconcile_total" + mine + "[5m]))", 20 * time.Minute, 0},
		{"sum(rate(controller_runtime_reconcile_total" + mine + "[5m]))", s.now - time.Minute, 10},
		{"histogram_quantile(1, sum by (le) (rate(controller_runtime_reconcile_time_seconds_bucket" + mine + "[5m])))", s.now, 0.1},
		{"reconsim_time_to_converge_seconds" + mine, s.now, *res.ConvergedAfterSeconds},
		{fmt.Sprintf("sum(controller_runtime_reconcile_total{controller=%+q})", strings.ToValidUTF8(awkward, "\uFFFD")), odd.now, 60},
	} {
		var vector []struct{ Value [2]json.Number }
		answer := output(t, promtool, "query", "-o", "json", "instant", "--time", date.Add(q.at).Format(time.RFC3339), url, q.query)
		if err := json.Unmarshal(answer, &vector); err != nil || len(vector) != 1 {
			t.Errorf("%s at %v: %s (%v)", q.query, q.at, answer, err)
			continue
		}
		// A rate is an estimate; the counts are exact.
		got, _ := strconv.ParseFloat(vector[0].Value[1].String(), 64)
		if slack := 0.1; math.Abs(got-q.want) > min(slack, q.want/100) {
			t.Errorf("%s at %v = %v, want %v", q.query, q.at, got, q.want)
		}
	}
}
