package page

import (
	"html/template"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
)

// mostGaps keeps the page of a large operator small.
const mostGaps = 300

const codeMarkup = `
<details class="unreached"><summary><h4>Code that no run reached</h4> <span class="quiet">{{reached .Code}}</span></summary>
{{- with .Gaps}}
<p>Nothing is known of these lines. A sample that sets what they ask for, or a stub that answers as they expect, would bring them in.
{{- if lt (len .) (len $.Code.Unreached)}} These are the {{len .}} largest of {{len $.Code.Unreached}} places; result.json has them all.{{end}}</p>
<div class="scroll" role="region" aria-label="Code that no run reached" tabindex="0"><table>
<thead><tr><th>Lines</th><th>Function</th><th>Statements</th><th>Starts at</th></tr></thead>
{{- range .}}
<tr><td><code>{{lines .}}</code></td><td><code>{{.Function}}</code></td><td>{{.Statements}}</td><td><code>{{.Start}}</code></td></tr>
{{- end}}
</table></div>
{{- end}}
</details>`

// Unreached gives the section on the operator's code, if its coverage was measured.
func (r Run) Unreached() (template.HTML, error) {
	code := r.Result.Code
	if code == nil {
		return "", nil
	}
	var section strings.Builder
	layout := template.Must(template.New("code").Funcs(template.FuncMap{"reached": verdict.Reached, "lines": verdict.Lines}).Parse(codeMarkup))
	err := layout.Execute(&section, struct {
		Code *check.Code
		Gaps []check.Gap
	}{code, verdict.LargestGaps(code, mostGaps)})
	return template.HTML(section.String()), err
}
