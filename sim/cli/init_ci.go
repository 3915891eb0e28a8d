package cli

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"text/template"

	goversion "go/version"

	"github.com/reconsim/reconsim/sim/internal/base/spelling"
	"github.com/reconsim/reconsim/sim/internal/base/wholefile"
	"github.com/reconsim/reconsim/sim/internal/load/revision"
	"github.com/reconsim/reconsim/sim/internal/script/project"
	"github.com/reconsim/reconsim/sim/internal/script/scenariofile"
)

//go:embed workflows
var workflowTemplates embed.FS

var (
	// published matches the versions that go install can fetch. A build from a clone may be of a commit that is nowhere else.
	published = regexp.MustCompile(`^v\d+\.\d+\.\d+(-(alpha|beta|rc)[.\d]*)?$`)
	notInSlug = regexp.MustCompile(`[^A-Za-z0-9_]+`)
)

// initCI writes the workflows and the baseline. It replaces a workflow only by force, and never a scenario or a baseline.
func (a *app) initCI(ctx context.Context, system string, f *finder, args []string, force bool) error {
	if system != "github" {
		return fmt.Errorf("--ci: %w", spelling.Unknown("system", system, []string{"github"}))
	}
	dir := folderIn(args)
	repo, err := revision.Open(ctx, dir)
	if err != nil {
		return err
	}
	workflows, err := githubWorkflows(repo)
	if err != nil {
		return err
	}
	paths := slices.Sorted(maps.Keys(workflows))
	for _, path := range paths {
		if _, err := os.Lstat(path); err == nil && !force {
			return fmt.Errorf("%s exists; give --force to replace it", path)
		}
	}
	// The workflows pass no flags, so the scenario keeps any that were given. Without one, the operator must be there to find.
	kept := filepath.Join(dir, project.ScenarioFile)
	switch _, missing := os.Lstat(kept); {
	case missing == nil && len(f.given()) > 0:
		err = fmt.Errorf("%s says what to check, so %s would do nothing; edit that file", kept, strings.Join(f.given(), " and "))
	case len(f.given()) > 0:
		err = a.initScenario(f, args, false)
	case missing != nil:
		_, err = a.find(f, dir)
	}
	if err != nil {
		return err
	}
	for _, path := range paths {
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o755), wholefile.Write(path, workflows[path], 0o644)); err != nil {
			return err
		}
		fmt.Fprintln(a.stderr, "Wrote", path)
	}
	baseline := filepath.Join(dir, scenariofile.BaselineFile)
	if err := scenariofile.ExtendBaseline(baseline, nil); err != nil {
		return err
	}
	fmt.Fprintf(a.stderr, "%s lists the findings that are known. To add those of today: %s\n", baseline,
		commandLine(slices.Concat([]string{"check"}, args, []string{"--accept", "REASON"})...))
	return nil
}

// githubWorkflows gives each workflow's text by its path. Those of operators in different folders have different names.
func githubWorkflows(repo *revision.Repository) (map[string][]byte, error) {
	if strings.Contains(repo.Folder, "${{") {
		return nil, fmt.Errorf("a workflow cannot name the folder %s", repo.Folder)
	}
	own, _, _ := strings.Cut(version(), " ")
	if !published.MatchString(own) {
		own = "latest"
	}
	values := struct{ Name, Folder, Version, Go string }{
		Name:    strings.TrimRight("reconsim-"+strings.Trim(notInSlug.ReplaceAllString(repo.Folder, "-"), "-"), "-"),
		Folder:  strconv.Quote(strings.TrimSuffix("./"+filepath.ToSlash(repo.Folder), "/.")),
		Version: own, Go: strings.TrimPrefix(goversion.Lang(runtime.Version()), "go"),
	}
	// The workflows' own expressions have double braces.
	templates, err := template.New("").Delims("[[", "]]").ParseFS(workflowTemplates, "workflows/*")
	if err != nil {
		return nil, err
	}
	workflows := map[string][]byte{}
	for _, name := range []string{"pull-request.yml", "nightly.yml"} {
		var text bytes.Buffer
		if err := templates.ExecuteTemplate(&text, name, values); err != nil {
			return nil, err
		}
		workflows[filepath.Join(repo.Root, ".github", "workflows", values.Name+"-"+name)] = text.Bytes()
	}
	return workflows, nil
}
