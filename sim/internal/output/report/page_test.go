package report_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/reconsim/reconsim/sim/trace"
)

// inRun defines, for scripts in the page, `run`, the run with that name, and ways to use its timeline.
const inRun = `
globalThis.run = [...document.querySelectorAll(".run")].find((r) => r.querySelector("h3").textContent === %q);
globalThis.rows = () => [...run.querySelectorAll(".events tbody tr")];
globalThis.column = (n) => [...new Set(rows().map((row) => row.cells[n]?.textContent))];
globalThis.says = () => run.querySelector("[role=status]").textContent;
globalThis.choose = (name, value) => {
  const field = run.querySelector("form").elements[name];
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
};
run.open = true;`

func (b *browser) openTimeline(variant string) {
	b.t.Helper()
	b.eval(fmt.Sprintf(inRun, variant) + `run.querySelector(".timeline summary").focus()`)
	b.press("Enter")
	b.await("rows().length")
}

func (b *browser) wantNoNoise() {
	b.t.Helper()
	if len(b.complaints) > 0 || len(b.requests) != 1 {
		b.t.Errorf("console: %s\nrequests, of which the page itself should be the only one: %s", b.complaints, b.requests)
	}
}

// badText lists the texts of the page's plots that are clipped or lie over another.
const badText = `[...document.querySelectorAll("img.plot")].flatMap((img) => {
  const source = new TextDecoder().decode(Uint8Array.from(atob(img.src.split(",")[1]), (c) => c.charCodeAt(0)));
  const svg = document.body.appendChild(new DOMParser().parseFromString(source, "image/svg+xml").documentElement);
  const frame = svg.getBoundingClientRect();
  const texts = [...svg.querySelectorAll("text")].map((text) => [text.textContent, text.getBoundingClientRect()]);
  svg.remove();
  const shared = (a, b) => Math.min(Math.min(a.right, b.right) - Math.max(a.left, b.left), Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
  return texts.filter(([, a], i) => a.left < frame.left || a.right > frame.right || a.top < frame.top || a.bottom > frame.bottom ||
    texts.slice(0, i).some(([, b]) => shared(a, b) > 1)).map(([text]) => texts[0][0] + ": " + text);
})`

func TestToolsThePageInChromium(t *testing.T) {
	tool(t, "chromium")
	out := t.TempDir()
	saying(t, out, "odd", awkward, nil)
	s := begin(t, out, "widgets", "troubled")
	s.troubles()
	s.finish(s.end(true))
	index(t, out)
	// Nothing else is at hand when the page is opened from a CI artefact.
	alone := filepath.Join(t.TempDir(), "index.html")
	writeFile(t, alone, readFile(t, filepath.Join(out, "index.html")))
	b := newBrowser(t)
	b.open(alone)

	t.Log("the verdict comes first, and a finding is whole")
	b.want(`document.body.firstElementChild.querySelector("h1").textContent`, `"1 of 2 runs did not go as expected"`)
	b.want(`[".story li", ".diff ins", ".log span", ".command"].map((part) => Boolean(document.querySelector(".finding " + part)))`, "[true,true,true,true]")
	b.want(`[...document.images].map((img) => img.naturalWidth).join()`, `"960,960,960,960,960,960,960,960,960"`)
	b.want(badText, "[]")

	t.Log("the keyboard reaches a run, its timeline and the filters")
	b.press("Tab", "Tab", "Tab", "Enter")
	b.await(`document.activeElement.matches("#run-2 > summary")`)
	b.openTimeline("troubled")
	b.want("rows().length", strconv.Itoa(int(s.id)))
	b.press("Tab", "ArrowDown", "ArrowDown")
	b.want("column(3)", `["Widget default/widget-1"]`)
	b.press("Tab", "Tab", "ArrowDown")
	b.want(`rows().map((row) => row.querySelector("ins")?.textContent ?? row.cells[2].textContent)`, `["created, version 2","1","2","3"]`)

	t.Log("the other filters")
	b.eval(`run.querySelector("form").reset(); choose("controller", "operator / auditor")`)
	b.want("[rows().length, column(1)]", `[4,["operator / auditor"]]`)
	b.eval(`run.querySelector("form").reset(); choose("text", "SAID 409")`)
	b.want("rows().length", "1")
	b.eval(`rows()[0].querySelector(".cause").click()`)
	b.want(`document.activeElement.cells[2].textContent.startsWith("reconcile begins (retry)")`, "true")

	t.Log("a story leads into the timeline, where a user's text is text")
	b.eval(fmt.Sprintf(inRun, "odd") + `run.querySelector("[data-record]").click()`)
	b.await(`run.querySelector(".here")?.dataset.id === run.querySelector("[data-record]").dataset.record`)
	b.want(`[column(3).some((text) => text.includes("<img src=x")), document.querySelectorAll("img:not(.plot)").length]`, "[true,0]")

	t.Log("dark, light and print")
	for _, medium := range [][3]string{{"screen", "dark", "rgb(13, 17, 23)"}, {"screen", "light", "rgb(255, 255, 255)"}, {"print", "dark", "rgb(255, 255, 255)"}} {
		b.call("Emulation.setEmulatedMedia", params{"media": medium[0], "features": []params{{"name": "prefers-color-scheme", "value": medium[1]}}}, nil)
		b.want("getComputedStyle(document.body).backgroundColor", strconv.Quote(medium[2]))
	}
	b.eval(`run.open = false; addEventListener("beforeprint", () => (globalThis.printedOpen = run.open))`)
	b.call("Page.printToPDF", nil, nil)
	b.want("[printedOpen, run.open]", "[true,false]")
	b.wantNoNoise()
}

// million tells a hot loop of a million events over a thousand objects, with faults.
func million(s *story) {
	all := widgets(1000)
	s.create(all...)
	for s.id < 1_000_000 {
		s.loop(all[:20], 100)
		s.reconcile(reconcile{key: all[int(s.id)%len(all)], code: 409})
		s.emit(trace.Record{Fault: &trace.Fault{Type: "conflict"}})
	}
	s.loop(all[:20], 1000)
}

func TestToolsAMillionEvents(t *testing.T) {
	tool(t, "chromium")
	out := t.TempDir()
	s := begin(t, out, "widgets", "long")
	million(s)
	s.finish(s.end(false))
	index(t, out)
	for file, most := range map[string]int64{"convergence.svg": 1e6, "rates.svg": 1e6, "requests.svg": 1e6, "lanes.svg": 1e6, "../../index.html": 3e6} {
		info, err := os.Stat(filepath.Join(s.dir, file))
		if err != nil || info.Size() > most {
			t.Fatalf("%s: %+v, %v", file, info, err)
		}
		t.Logf("%s: %d kB", info.Name(), info.Size()/1000)
	}

	b := newBrowser(t)
	timed := func(what string, do func()) {
		began := time.Now()
		do()
		t.Logf("%s: %v", what, time.Since(began).Round(time.Millisecond))
	}
	timed("opening the page", func() { b.open(filepath.Join(out, "index.html")) })
	timed("opening the timeline", func() { b.openTimeline("long") })
	// What keeps the page quick is that its size is bounded.
	b.want(`[rows().length, document.querySelectorAll("*").length < 5000, /holds [\d,]+ of the run's 1,00/.test(says())]`, "[100,true,true]")
	timed("filtering", func() { b.eval(`choose("object", "Widget default/widget-999"); document.body.offsetHeight`) })
	b.want("column(3)", `["Widget default/widget-999"]`)
	b.want(badText, "[]")
	b.wantNoNoise()
}

// BenchmarkReport sets a run with a report beside the same run with only its checks.
func BenchmarkReport(b *testing.B) {
	for name, tell := range map[string]func(*story){"short": (*story).troubles, "million": million} {
		for _, reported := range []bool{false, true} {
			b.Run(fmt.Sprintf("%s/report=%v", name, reported), func(b *testing.B) {
				for b.Loop() {
					s := begin(b, b.TempDir(), "widgets", name)
					if !reported {
						s.run.Abandon()
					}
					tell(s)
					if res := s.end(false); reported {
						s.finish(res)
					}
				}
			})
		}
	}
}
