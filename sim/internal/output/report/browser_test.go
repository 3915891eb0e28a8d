package report_test

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A driver steers one tab of a browser.
type driver interface {
	// navigate loads a URL, or with "" reloads the page, and returns once it has loaded.
	navigate(url string)
	// eval gives the value of a script as JSON.
	eval(script string) string
	resize(width int)
}

// A tab is a driver with what tests ask of any browser.
type tab struct {
	t *testing.T
	driver
}

// open loads a page anew, even if only the part after "#" differs from the last.
func (b tab) open(path string) {
	b.navigate("about:blank")
	b.navigate("file://" + path)
}

func (b tab) want(script, value string) {
	b.t.Helper()
	if got := b.eval(script); got != value {
		b.t.Errorf("%s = %.600s, want %s", script, got, value)
	}
}

func (b tab) await(condition string) {
	b.t.Helper()
	for deadline := time.Now().Add(time.Minute); b.eval("Boolean("+condition+")") != "true"; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("still not %s, at %s", condition, b.eval("location.href"))
		}
	}
}

// A browser is headless Chromium with one tab, driven by the DevTools protocol over a pipe.
type browser struct {
	t        *testing.T
	commands *os.File
	replies  *bufio.Reader
	session  string
	sent     int
	loaded   bool
	// complaints are console messages and exceptions, and requests the URLs that the tab asked for besides pages.
	complaints, requests []string
}

func newBrowser(t *testing.T) *browser {
	profile, err := os.MkdirTemp("", "chromium")
	if err != nil {
		t.Fatal(err)
	}
	// Chromium's own sandbox cannot start as root in a container, and it loads only our page.
	chromium := exec.Command(tool(t, "chromium"), "--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage",
		"--disable-background-networking", "--disable-component-update", "--no-first-run", "--host-resolver-rules=MAP * ~NOTFOUND",
		"--remote-debugging-pipe", "--user-data-dir="+filepath.Join(profile, "profile"))
	theirIn, commands, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	replies, theirOut, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	chromium.ExtraFiles = []*os.File{theirIn, theirOut}
	if err := chromium.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = theirIn.Close(), theirOut.Close()
	t.Cleanup(func() {
		_ = commands.Close() // which ends Chromium
		defer time.AfterFunc(30*time.Second, func() { _ = chromium.Process.Kill() }).Stop()
		_ = chromium.Wait()
		_ = os.RemoveAll(profile)
	})
	_ = replies.SetReadDeadline(time.Now().Add(5 * time.Minute))

	b := &browser{t: t, commands: commands, replies: bufio.NewReader(replies)}
	var tab struct{ TargetID, SessionID string }
	b.call("Target.createTarget", params{"url": "about:blank"}, &tab)
	b.call("Target.attachToTarget", params{"targetId": tab.TargetID, "flatten": true}, &tab)
	b.session = tab.SessionID
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		b.call(domain+".enable", nil, nil)
	}
	b.call("Emulation.setFocusEmulationEnabled", params{"enabled": true}, nil)
	return b
}

type params map[string]any

type message struct {
	ID                    int
	Method                string
	Params, Result, Error json.RawMessage
}

func (b *browser) call(method string, p params, result any) {
	b.t.Helper()
	b.sent++
	command := params{"id": b.sent, "method": method}
	if p != nil {
		command["params"] = p
	}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	data, _ := json.Marshal(command)
	if _, err := b.commands.Write(append(data, 0)); err != nil {
		b.t.Fatal(err)
	}
	reply := b.next()
	for reply.ID != b.sent {
		reply = b.next()
	}
	if reply.Error != nil {
		b.t.Fatalf("%s: %s", method, reply.Error)
	}
	if result != nil {
		if err := json.Unmarshal(reply.Result, result); err != nil {
			b.t.Fatalf("%s: %v in %.500s", method, err, reply.Result)
		}
	}
}

func (b *browser) next() (m message) {
	b.t.Helper()
	data, err := b.replies.ReadBytes(0)
	if err == nil {
		err = json.Unmarshal(data[:len(data)-1], &m)
	}
	if err != nil {
		b.t.Fatalf("reading from Chromium: %v", err)
	}
	switch m.Method {
	case "Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded":
		b.complaints = append(b.complaints, string(m.Params))
	case "Page.loadEventFired":
		b.loaded = true
	case "Page.javascriptDialogOpening":
		b.t.Fatalf("the page ran a user's text: %s", m.Params)
	case "Network.requestWillBeSent":
		var sent struct {
			Type    string
			Request struct{ URL string }
		}
		if _ = json.Unmarshal(m.Params, &sent); sent.Type != "Document" && !strings.HasPrefix(sent.Request.URL, "data:") && !strings.HasPrefix(sent.Request.URL, "blob:") {
			b.requests = append(b.requests, sent.Request.URL)
		}
	}
	return m
}

func (b *browser) navigate(url string) {
	b.t.Helper()
	if b.loaded = false; url == "" {
		b.call("Page.reload", nil, nil)
	} else {
		b.call("Page.navigate", params{"url": url}, nil)
	}
	for !b.loaded {
		b.next()
	}
}

func (b *browser) resize(width int) {
	b.call("Emulation.setDeviceMetricsOverride", params{"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": false}, nil)
}

func (b *browser) emulate(medium, scheme string) {
	b.call("Emulation.setEmulatedMedia", params{"media": medium, "features": []params{{"name": "prefers-color-scheme", "value": scheme}}}, nil)
}

func (b *browser) eval(script string) string {
	b.t.Helper()
	var reply struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails json.RawMessage
	}
	b.call("Runtime.evaluate", params{"expression": script, "awaitPromise": true, "returnByValue": true, "userGesture": true}, &reply)
	if reply.ExceptionDetails != nil {
		b.t.Fatalf("%s: %s", script, reply.ExceptionDetails)
	}
	return string(reply.Result.Value)
}

func (b *browser) press(keys ...string) {
	b.t.Helper()
	for _, key := range keys {
		event := params{"type": "keyDown", "key": key, "windowsVirtualKeyCode": map[string]int{"Tab": 9, "Enter": 13, "ArrowDown": 40}[key]}
		if key == "Enter" {
			event["text"] = "\r"
		}
		b.call("Input.dispatchKeyEvent", event, nil)
		event["type"] = "keyUp"
		b.call("Input.dispatchKeyEvent", event, nil)
	}
}
