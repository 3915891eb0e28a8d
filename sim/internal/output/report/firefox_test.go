package report_test

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// firefoxSettings make pages dark, and keep Firefox off the network. Its remote agent turns off updates and telemetry by itself.
const firefoxSettings = `
user_pref("layout.css.prefers-color-scheme.content-override", 0);
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("services.settings.server", "data:,#remote-settings-dummy/v1");
user_pref("browser.region.network.url", "");
user_pref("browser.newtabpage.enabled", false);
user_pref("browser.topsites.contile.enabled", false);
user_pref("dom.push.connection.enabled", false);
user_pref("media.gmp-manager.updateEnabled", false);
user_pref("dom.ipc.processPrelaunch.enabled", false);
`

// A firefox is headless Firefox with one tab, driven by WebDriver BiDi on a port of its own choice.
type firefox struct {
	t       *testing.T
	socket  *websocket.Conn
	context string
	sent    int
}

func newFirefox(t *testing.T) *firefox {
	program := tool(t, "firefox-esr")
	home, err := os.MkdirTemp("", "firefox")
	must(t, err)
	writeFile(t, filepath.Join(home, "user.js"), firefoxSettings)
	process := exec.Command(program, "--headless", "--no-remote", "--profile", home, "--remote-debugging-port", "0", "about:blank")
	process.Env = append(os.Environ(), "HOME="+home, "MOZ_REMOTE_SETTINGS_DEVTOOLS=1", "MOZ_CRASHREPORTER_DISABLE=1")
	stderr, err := process.StderrPipe()
	must(t, err)
	must(t, process.Start())
	f := &firefox{t: t}
	watchdog := time.AfterFunc(10*time.Minute, func() { _ = process.Process.Kill() })
	t.Cleanup(func() {
		if f.socket != nil {
			_ = f.socket.WriteJSON(params{"id": 0, "method": "browser.close", "params": params{}})
		}
		watchdog.Reset(30 * time.Second)
		_ = process.Wait()
		watchdog.Stop()
		_ = os.RemoveAll(home)
	})

	for lines := bufio.NewScanner(stderr); f.socket == nil; {
		if !lines.Scan() {
			t.Fatal("Firefox ended before it listened")
		}
		if address, ok := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); ok {
			f.socket, _, err = new(websocket.Dialer).Dial(address+"/session", nil)
			must(t, err)
		}
	}
	go func() { _, _ = io.Copy(io.Discard, stderr) }()
	var tree struct{ Contexts []struct{ Context string } }
	f.call("session.new", params{"capabilities": params{}}, new(struct{}))
	f.call("browsingContext.getTree", params{}, &tree)
	f.context = tree.Contexts[0].Context
	return f
}

func (f *firefox) call(method string, p params, result any) {
	f.t.Helper()
	f.sent++
	must(f.t, f.socket.WriteJSON(params{"id": f.sent, "method": method, "params": p}))
	var reply struct {
		ID             int
		Error, Message string
		Result         json.RawMessage
	}
	for reply.ID != f.sent {
		must(f.t, f.socket.ReadJSON(&reply))
	}
	if reply.Error != "" {
		f.t.Fatalf("%s: %s: %s", method, reply.Error, reply.Message)
	}
	must(f.t, json.Unmarshal(reply.Result, result))
}

func (f *firefox) navigate(url string) {
	f.t.Helper()
	if url == "" {
		f.call("browsingContext.reload", params{"context": f.context, "wait": "complete"}, new(struct{}))
	} else {
		f.call("browsingContext.navigate", params{"context": f.context, "url": url, "wait": "complete"}, new(struct{}))
	}
}

func (f *firefox) resize(width int) {
	f.call("browsingContext.setViewport", params{"context": f.context, "viewport": params{"width": width, "height": 900}}, new(struct{}))
}

// A remote is a value as BiDi gives it.
type remote struct {
	Type  string
	Value json.RawMessage
}

func (r remote) json() string {
	var items []remote
	if r.Type != "array" || json.Unmarshal(r.Value, &items) != nil {
		return string(r.Value)
	}
	var texts []string
	for _, item := range items {
		texts = append(texts, item.json())
	}
	return "[" + strings.Join(texts, ",") + "]"
}

func (f *firefox) eval(script string) string {
	f.t.Helper()
	var reply struct {
		Result           remote
		ExceptionDetails *struct{ Text string }
	}
	f.call("script.evaluate", params{"expression": script, "target": params{"context": f.context}, "awaitPromise": true, "userActivation": true}, &reply)
	if reply.ExceptionDetails != nil {
		f.t.Fatalf("%s: %s", script, reply.ExceptionDetails.Text)
	}
	return reply.Result.json()
}
