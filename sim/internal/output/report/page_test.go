package report_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/reconsim/reconsim/sim/internal/output/compare"
	"github.com/reconsim/reconsim/sim/internal/output/sweep"
	"github.com/reconsim/reconsim/sim/trace"
)

// helpers defines, for scripts in a page, ways to read it and to use its timeline.
const helpers = `
globalThis.$ = (selector) => document.querySelector(selector);
globalThis.texts = (selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent.trim());
globalThis.rows = () => [...document.querySelectorAll(".events tbody tr")];
globalThis.column = (n) => [...new Set(rows().map((row) => row.cells[n]?.textContent))];
globalThis.says = () => $("[role=status]").textContent;
globalThis.filters = () => [...new FormData($("form")).values()].join("|");
globalThis.inSight = (node) => node.getBoundingClientRect().bottom > 0 && node.getBoundingClientRect().top < innerHeight;
globalThis.choose = (name, value) => {
  const field = $("form").elements[name];
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
};
true`

// ready waits for the timeline, if the page has one.
func (b tab) ready() {
	b.t.Helper()
	b.eval(helpers)
	b.await(`!$("#timeline") || says()`)
}

func (b tab) visit(path ...string) {
	b.t.Helper()
	b.open(filepath.Join(path...))
	b.ready()
}

// follow opens the target of a link in the page.
func (b tab) follow(selector string) {
	b.t.Helper()
	url, _ := strconv.Unquote(b.eval(fmt.Sprintf("$(%q).href", selector)))
	b.visit(strings.TrimPrefix(url, "file://"))
}

// wantReadable checks that nothing needs scrolling sideways, and that no plot's smallest type is under 10 pixels.
func (b tab) wantReadable() {
	b.t.Helper()
	b.want(`document.documentElement.scrollWidth <= innerWidth`, "true")
	b.await(`[...document.images].every((img) => img.complete && img.naturalWidth)`)
	b.want(`[...document.images].filter((img) => 8.5 * img.width / /viewBox="0 0 (\d+)/.exec(atob(img.currentSrc.split(",")[1]))[1] < 10).map((img) => img.alt)`, "[]")
}

func (b *browser) wantNoNoise() {
	b.t.Helper()
	if len(b.complaints)+len(b.requests) > 0 {
		b.t.Errorf("console: %s\nrequests, of which a page should make none: %s", b.complaints, b.requests)
	}
}

// badText lists the texts of the page's plots, in both forms, that are clipped or lie over another:
// in the font that they were laid out for, and in one that is much wider.
const badText = `[...document.querySelectorAll("img.plot, source")].flatMap((img) => ["", "monospace"].flatMap((font) => {
  const source = new TextDecoder().decode(Uint8Array.from(atob((img.src || img.srcset).split(",")[1]), (c) => c.charCodeAt(0)));
  const svg = document.body.appendChild(new DOMParser().parseFromString(source, "image/svg+xml").documentElement);
  svg.style.fontFamily = font;
  const frame = svg.getBoundingClientRect();
  const texts = [...svg.querySelectorAll("text")].map((text) => [text.textContent, text.getBoundingClientRect()]);
  svg.remove();
  const shared = (a, b) => Math.min(Math.min(a.right, b.right) - Math.max(a.left, b.left), Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
  return texts.filter(([, a], i) => a.left < frame.left || a.right > frame.right || a.top < frame.top || a.bottom > frame.bottom ||
    texts.slice(0, i).some(([, b]) => shared(a, b) > 1.5)).map(([text]) => [texts[0][0], frame.width, font, text].join(": "));
}))`

// site writes the folders that the browsers are shown: runs, a sweep, and a comparison.
func site(t *testing.T) string {
	root := t.TempDir()
	out := filepath.Join(root, "out")
	saying(t, out, "odd", awkward, nil)
	s := begin(t, out, "widgets", "troubled")
	s.troubles()
	s.finish(s.end(true))
	declaredLoop(t, out, 3600)
	explored(t, out)
	index(t, out)
	largeOperator(t, filepath.Join(root, "large"))
	index(t, filepath.Join(root, "large"))

	swept := sweep.New(sweep.Plan{Subjects: []sweep.Subject{{Scenario: "widgets", Variant: "one"}}, Axes: []sweep.Axis{{Name: "count", Values: []string{"1", "2"}}}, Seeds: 3})
	for job := range 6 {
		s := quiet(t, t.TempDir(), "one")
		outline, err := s.run.Course(s.judge.Result(), func(text string) string { return text })
		must(t, err)
		res := s.judge.Result()
		res.Seed = uint64(job)
		swept.Add(job, res, outline)
	}
	must(t, swept.Save(filepath.Join(root, "swept"), nil))
	index(t, filepath.Join(root, "swept"))

	var sides [2]compare.Side
	for i, name := range []string{"before", "after"} {
		quiet(t, filepath.Join(root, name), "a-steady")
		s := begin(t, filepath.Join(root, name), "widgets", "changed")
		s.create(widgets(2)...)
		s.loop(widgets(2), 2+700*i)
		res := s.end(i == 0)
		res.Parameters = map[string]string{"image": name}
		s.finish(res)
		var err error
		sides[i], err = compare.Read(filepath.Join(root, name))
		must(t, err)
	}
	rows, err := compare.Sides(sides[0], sides[1], 0.2, "image")
	must(t, err)
	must(t, compare.Save(root, sides[0], sides[1], rows))
	return root
}

// aViewCanBeShared checks that the URL holds all of a view, through a reload, Back and a link that is sent on.
func aViewCanBeShared(b tab, root string) {
	b.visit(root, "out", "index.html")
	b.want(`$("#overview a[href$='widgets/troubled']").hash`, `"#widgets/troubled"`)
	b.visit(root, "out", "widgets", "index.html#widgets/troubled")
	b.await(`inSight($(":target")) && $(":target h3").textContent === "troubled"`)
	b.follow(":target .more")

	const view = `[filters(), says(), column(2)[0].slice(0, 18), texts("details[open] pre")]`
	const opened = `["Widget default/widget-1||change|","Events 1 to 4 of 4.","created, version 2",["{\n  \"kind\": \"Widget\"\n}"]]`
	b.eval(`choose("type", "trouble"); choose("text", "sa"); choose("text", "said 409"); true`)
	b.want("rows().length", "1")
	b.eval(`$(".history").click(); true`)
	b.await(`rows().length === 4`)
	b.eval(`$(".events details").open = true`)
	b.await(`location.hash.includes("open=")`)
	b.want(view, opened)
	b.navigate("")
	b.ready()
	b.want(view, opened)
	b.want(`inSight($("details[open]"))`, "true")
	b.wantReadable()
	link, _ := strconv.Unquote(b.eval("location.hash"))
	for _, earlier := range []string{"||trouble|said 409", "||trouble|"} {
		b.eval("history.back(); true")
		b.await(fmt.Sprintf("filters() === %q", earlier))
	}

	// The page is whole by itself, wherever it is sent.
	alone := filepath.Join(b.t.TempDir(), "sent.html")
	writeFile(b.t, alone, readFile(b.t, filepath.Join(root, "out", "widgets", "troubled.html")))
	b.visit(alone + link)
	b.want(view, opened)

	b.visit(root, "out", "widgets", "index.html")
	at := b.eval(`$("[id='widgets/odd'] a.at").textContent`)
	b.follow("[id='widgets/odd'] a.at")
	b.want(`[$(".here .at").textContent, inSight($(".here"))]`, "["+at+",true]")
	b.want(`[column(3).some((text) => text?.includes("<img src=x")), document.querySelectorAll("img:not(.plot)").length]`, "[true,0]")
}

// thePageTellsTheTruth checks what a reader takes from a first look, and from a filter.
func thePageTellsTheTruth(b tab, root string) {
	b.visit(root, "out", "widgets", "index.html")
	b.wantReadable()
	b.want(`[...$("#overview a[href$=declared]").closest("tr").cells].slice(1, 3).map((cell) => cell.textContent.trim())`, `["hot-loop","as expected"]`)
	b.want(`[...$("#overview a[href$=odd]").closest("tr").cells].slice(1, 3).map((cell) => cell.textContent.trim())`, `["hot-loop","not expected"]`)
	b.want(`texts(".finding").length === texts(".finding > .fix").length`, "true")

	b.visit(root, "out", "widgets", "declared.html")
	b.wantReadable()
	b.want(`[$("h1").textContent, getComputedStyle($("h1")).color === getComputedStyle($(".finding")).borderLeftColor]`, `["Found hot-loop",true]`)
	b.want(`[texts(".finding h5").at(-1), texts(".command")]`, `["To repeat it, from the folder that holds this page",["reconsim replay ./declared/repro.yaml"]]`)
	b.eval(`choose("object", "Widget default/widget-0"); choose("type", "request"); true`)
	b.want(`column(2).some((text) => text.startsWith("cloud: GET /vms"))`, "true")
	b.eval(`choose("type", "change"); true`)
	b.want(`/^Events 1 to 100 of 901\. \d+ of them are only in trace/.test(says())`, "true")
	// The rows and the gaps between them add up to all that there is.
	b.eval(`globalThis.seen = []; globalThis.tally = () => rows().reduce((sum, row) => sum + (row.matches(".gap") ? parseInt(row.textContent) : 1), 0); true`)
	for last := "false"; last == "false"; {
		last = b.eval(`seen.push(tally()); globalThis.before = says(); $("#later").getAttribute("aria-disabled") === "true" || ($("#later").click(), false)`)
		b.await(last + " || says() !== before")
	}
	b.want(`[seen.reduce((a, b) => a + b), / to 901 of 901/.test(says())]`, "[901,true]")
	b.eval(`choose("text", "lastSeen"); true`)
	b.want(`/of at least \d+\. Up to \d+ more/.test(says())`, "true")

	b.visit(root, "out", "widgets", "explored.html")
	b.want(`/^Explored in 40 runs\. The run without faults, seed 1: converged .*; 7 reconciles.* trace plain/.test(texts(".figures"))`, "true")
	b.want(`/of the run that shows expect: did not converge.*; 3 reconciles.* trace failing/.test(texts("#traced"))`, "true")
	b.want(`texts(".log span").map((line) => line.split(": ")[1])`, `["syncing widget-0"]`)
	b.follow(".read a")
	b.want(`[filters(), rows().length]`, `["Widget default/widget-0||change|",2]`)

	b.visit(root, "large", "index.html")
	b.wantReadable()
	b.want(`[$("main").firstElementChild.querySelector("img").alt.startsWith("Which controller's writes wake which"), inSight($("img"))]`, "[true,true]")
}

// aComparisonHasAPage checks the pages of compare and sweep.
func aComparisonHasAPage(b tab, root string, width int) {
	b.visit(root, compare.PageFile)
	b.wantReadable()
	b.want(`[$("h1").textContent, texts("#overview .badge"), texts("#overview a")[0].split(" → ")]`,
		`["Regressions in 1 of 2 comparisons",["worse","no worse"],["widgets/changed image=before","widgets/changed image=after"]]`)
	b.want(`[$(".pair .callout").textContent.startsWith("new hot-loop"), Boolean($(".pair .fix")), texts("#overview .worse").includes("2 → 702")]`, "[true,true,true]")
	b.want(`[...$(".abreast").querySelectorAll("img")].map((img) => img.getBoundingClientRect().top).reduce((base, next) => base === next)`, strconv.FormatBool(width > 700))

	b.visit(root, "swept", "index.html")
	b.wantReadable()
	b.want(`[...document.links].filter((a) => a.href.endsWith(".csv")).map((a) => a.pathname)`,
		fmt.Sprintf(`["%s/swept/sweep.csv","%[1]s/swept/sweep.points.csv"]`, root))
}

func atEachWidth(t *testing.T, d driver, root, scheme string) {
	for _, width := range []int{420, 1400} {
		t.Logf("%d px, %s", width, scheme)
		b := tab{t, d}
		b.resize(width)
		aViewCanBeShared(b, root)
		thePageTellsTheTruth(b, root)
		aComparisonHasAPage(b, root, width)
		paper := map[string]string{"dark": "rgb(13, 17, 23)", "light": "rgb(255, 255, 255)"}[scheme]
		b.want("[innerWidth, getComputedStyle(document.body).backgroundColor]", fmt.Sprintf("[%d,%q]", width, paper))
	}
}

func TestToolsThePagesInFirefox(t *testing.T) {
	atEachWidth(t, newFirefox(t), site(t), "dark")
}

func TestToolsThePagesInChromium(t *testing.T) {
	chromium := newBrowser(t)
	b, root := tab{t, chromium}, site(t)
	for _, scheme := range []string{"dark", "light"} {
		chromium.emulate("screen", scheme)
		atEachWidth(t, chromium, root, scheme)
	}

	t.Log("no text of a plot collides, whatever the font")
	for _, file := range []string{"out/widgets/index.html", "out/widgets/odd.html", "out/widgets/troubled.html", "large/index.html", "swept/index.html", "compare.html"} {
		b.visit(root, file)
		b.want(badText, "[]")
	}

	t.Log("the keyboard reaches the filters")
	b.visit(root, "out", "widgets", "troubled.html")
	b.eval(`$("#files + p a:last-child").focus()`)
	chromium.press("Tab", "ArrowDown", "ArrowDown")
	b.want("column(3)", `["Widget default/widget-1"]`)
	chromium.press("Tab", "Tab", "ArrowDown")
	b.want(`rows().map((row) => row.querySelector("ins")?.textContent ?? row.cells[2].firstChild.textContent)`, `["created, version 2","1","2","3"]`)
	chromium.press("Tab", "Tab", "Enter")
	b.await(`filters() === "|||"`)

	t.Log("a controller's events, and an event's cause")
	b.eval(`choose("controller", "operator / auditor")`)
	b.want("[rows().length, column(1)]", `[4,["operator / auditor"]]`)
	b.eval(`choose("controller", ""); choose("text", "SAID 409"); $(".cause").click()`)
	b.await(`document.activeElement.cells?.[2].textContent.startsWith("reconcile begins (retry)")`)

	chromium.emulate("print", "dark")
	b.want("getComputedStyle(document.body).backgroundColor", `"rgb(255, 255, 255)"`)
	chromium.wantNoNoise()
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
	for file, most := range map[string]int64{"convergence.svg": 1e6, "rates.svg": 1e6, "requests.svg": 1e6, "lanes.svg": 1e6, "../long.html": 3e6, "../../index.html": 5e5} {
		info, err := os.Stat(filepath.Join(s.dir, file))
		if err != nil || info.Size() > most {
			t.Fatalf("%s: %+v, %v", file, info, err)
		}
		t.Logf("%s: %d kB", info.Name(), info.Size()/1000)
	}

	chromium := newBrowser(t)
	b := tab{t, chromium}
	timed := func(what string, do func()) {
		began := time.Now()
		do()
		t.Logf("%s: %v", what, time.Since(began).Round(time.Millisecond))
	}
	timed("opening the run's page", func() { b.visit(s.dir + ".html") })
	// What keeps the page quick is that its size is bounded.
	b.want(`[rows().length, document.querySelectorAll("*").length < 5000, /of 1,00\d,\d+\. [\d,]+ of them are only in/.test(says())]`, "[100,true,true]")
	timed("filtering", func() { b.eval(`choose("object", "Widget default/widget-999"); document.body.offsetHeight`) })
	b.want("column(3).filter(Boolean)", `["Widget default/widget-999"]`)
	b.want(badText, "[]")
	chromium.wantNoNoise()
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
