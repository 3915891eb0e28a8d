package project

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// An image is what a Dockerfile says of the last stage that it builds.
type image struct {
	dockerfile string
	// builds are the go build commands of all stages.
	builds          []goBuild
	entrypoint, cmd []string
	env             map[string]string
	// files gives the path on the disk for each path in the image that is copied from the repository.
	files   map[string]string
	workdir string
	// built are the paths in the image that are copied from what is not in the repository.
	built []string
}

type goBuild struct {
	// dir is empty if the command does not show which package it builds.
	dir, output string
	tags        []string
}

// A dockerReader follows a Dockerfile's stages.
type dockerReader struct {
	// context is the folder that COPY reads.
	context string
	args    map[string]string
	stages  map[string]*image
	stage   *image
	builds  []goBuild
}

var (
	dockerComment      = regexp.MustCompile(`(?m)^[ \t]*#.*\n?`)
	dockerContinuation = regexp.MustCompile(`\\[ \t]*\r?\n`)
	shellWord          = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|[^\s"';&|])+|[;&|]+`)
	unquote            = strings.NewReplacer(`"`, "", "'", "")
)

func shellWords(line string) []string {
	return collect(shellWord.FindAllString(line, -1), unquote.Replace)
}

func readDockerfile(name, context string) *image {
	r := &dockerReader{context: context, args: map[string]string{}, stages: map[string]*image{}}
	r.from(nil)
	text := strings.TrimPrefix(string(readSmall(name)), "\ufeff")
	for line := range strings.Lines(dockerContinuation.ReplaceAllString(dockerComment.ReplaceAllString(text, ""), " ")) {
		if words := strings.Fields(line); len(words) > 1 {
			r.instruction(strings.ToUpper(words[0]), os.Expand(strings.TrimSpace(strings.TrimSpace(line)[len(words[0]):]), r.variable))
		}
	}
	r.stage.dockerfile, r.stage.builds = name, r.builds
	return r.stage
}

// variable leaves what has no value, so that a "$" marks all that is unknown.
func (r *dockerReader) variable(name string) string {
	name, fallback, _ := strings.Cut(name, ":-")
	return cmp.Or(r.stage.env[name], r.args[name], fallback, "$"+name)
}

func (r *dockerReader) instruction(verb, rest string) {
	options, words := map[string]string{}, shellWords(rest)
	for ; len(words) > 0 && strings.HasPrefix(words[0], "--") && verb != "CMD"; words = words[1:] {
		key, value, _ := strings.Cut(words[0], "=")
		options[key] = value
	}
	if _, list, found := strings.Cut(rest, "["); found && len(words) > 0 && strings.HasPrefix(words[0], "[") {
		// What is not JSON stays as words.
		_ = json.Unmarshal([]byte("["+list), &words)
	}
	if len(words) == 0 {
		return
	}
	switch verb {
	case "FROM":
		r.from(words)
	case "ARG":
		assign(r.args, words)
	case "ENV":
		if !strings.Contains(words[0], "=") {
			words = []string{words[0] + "=" + strings.Join(words[1:], " ")}
		}
		assign(r.stage.env, words)
	case "WORKDIR":
		r.stage.workdir = r.stage.absolute(words[0])
	case "COPY", "ADD":
		r.copy(options["--from"], words[:len(words)-1], words[len(words)-1])
	case "RUN":
		r.run(words)
	case "ENTRYPOINT":
		r.stage.entrypoint = words
	case "CMD":
		r.stage.cmd = words
	}
}

func assign(variables map[string]string, pairs []string) {
	for _, pair := range pairs {
		if name, value, found := strings.Cut(pair, "="); found {
			variables[name] = value
		}
	}
}

func (r *dockerReader) from(words []string) {
	r.stage = &image{workdir: "/", env: map[string]string{}, files: map[string]string{}}
	if len(words) == 0 {
		return
	}
	if base := r.stages[words[0]]; base != nil {
		*r.stage = *base
		r.stage.env, r.stage.files = maps.Clone(base.env), maps.Clone(base.files)
	}
	// A stage is known by its number, and by any name.
	for number := byte('0'); number <= '9'; number++ {
		if r.stages[string(number)] == nil {
			r.stages[string(number)] = r.stage
			break
		}
	}
	if len(words) == 3 {
		r.stages[words[2]] = r.stage
	}
}

func (i *image) absolute(name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(i.workdir, name)
}

// onDisk gives the places in the repository from which a path or pattern in the image came.
func (i *image) onDisk(name string) []string {
	for dir := name; ; dir = path.Dir(dir) {
		if from := i.files[dir]; from != "" {
			return glob(from, strings.TrimPrefix(name, dir))
		}
		if dir == "/" {
			return nil
		}
	}
}

// glob matches a pattern below a folder, and never above it.
func glob(dir, pattern string) []string {
	pattern = strings.TrimPrefix(path.Clean("/"+pattern), "/")
	if pattern == "" {
		return []string{dir}
	}
	// A bad pattern matches nothing.
	matches, _ := fs.Glob(os.DirFS(dir), pattern)
	return collect(matches, func(match string) string { return filepath.Join(dir, match) })
}

func (r *dockerReader) copy(stage string, sources []string, target string) {
	for _, source := range sources {
		var found []string
		if stage == "" {
			if found = glob(r.context, source); len(found) == 0 {
				r.stage.built = append(slices.Clip(r.stage.built), r.stage.absolute(target))
			}
		} else if from := r.stages[stage]; from != nil {
			found = from.onDisk(path.Join("/", source))
		}
		for _, name := range found {
			to := r.stage.absolute(target)
			if !isDir(name) && (strings.HasSuffix(target, "/") || path.Base(target) == "." || len(found)+len(sources) > 2) {
				to = path.Join(to, filepath.Base(name))
			}
			r.stage.files[to] = name
		}
	}
}

func (r *dockerReader) run(words []string) {
	dir := r.stage.workdir
	for i := 1; i < len(words); i++ {
		if words[i-1] == "cd" {
			dir = (&image{workdir: dir}).absolute(words[i])
		}
		if words[i-1] == "go" && (words[i] == "build" || words[i] == "install") {
			r.builds = append(r.builds, r.goBuild(dir, words[i+1:]))
		}
	}
}

func (r *dockerReader) goBuild(dir string, words []string) goBuild {
	var b goBuild
	target := "."
	for i := 0; i < len(words) && !strings.ContainsAny(words[i][:min(1, len(words[i]))], ";&|"); i++ {
		name, value, joined := strings.Cut(strings.Replace(words[i], "--", "-", 1), "=")
		if !joined && i+1 < len(words) && slices.Contains([]string{"-o", "-tags", "-ldflags", "-gcflags", "-asmflags", "-mod", "-installsuffix", "-p", "-buildmode"}, name) {
			i, value = i+1, words[i+1]
		}
		switch {
		case name == "-o":
			b.output = path.Base(value)
		case name == "-tags" && !strings.Contains(value, "$"):
			b.tags = strings.Fields(strings.ReplaceAll(value, ",", " "))
		case !strings.HasPrefix(name, "-"):
			target = words[i]
		}
	}
	if strings.HasSuffix(target, ".go") {
		target = path.Dir(target)
	}
	if found := r.stage.onDisk(path.Join(dir, target)); len(found) == 1 {
		b.dir = found[0]
	} else if found := glob(r.context, target); len(found) == 1 {
		b.dir = found[0]
	}
	return b
}

// command gives the name of the program that the image runs.
func (i *image) command() string {
	if command := slices.Concat(i.entrypoint, i.cmd); len(command) > 0 {
		return path.Base(command[0])
	}
	return ""
}

// buildOf gives the last command that builds a package, or else the last whose package is not known.
func (i *image) buildOf(m *mainPackage, c *code) (found goBuild) {
	for _, b := range i.builds {
		if b.dir == m.dir || found.dir != m.dir && (b.dir == "" || !c.read(b.dir).isMain) {
			found = b
		}
	}
	return found
}

// findImages gives each program the Dockerfile that builds it, or else one that runs it by name.
// If there is only one program, the Dockerfile at the top is enough.
func (p *Project) findImages(mains []*mainPackage, alone bool) {
	var images []*image
	for _, name := range p.tree.dockerfiles {
		// Some are built from their own folder, and most from the top.
		context := filepath.Dir(name)
		for context != p.tree.root && !exists(filepath.Join(context, "go.mod")) {
			context = filepath.Dir(context)
		}
		images = append(images, readDockerfile(name, context))
	}
	for _, m := range mains {
		evidence := func(i *image) int {
			usual := slices.Contains([]string{"Dockerfile", "Containerfile", "build/Dockerfile"}, relative(m.moduleDir, i.dockerfile))
			score := 4*count(i.buildOf(m, p.code).dir == m.dir) + 2*count(slices.Contains(m.names(), i.command()))
			return score + count(usual && (score > 0 || alone))
		}
		near := filter(images, func(i *image) bool { return evidence(i) > 0 && !under(m.dir, i.dockerfile, testFolders) })
		if len(near) == 0 {
			near = filter(images, func(i *image) bool { return evidence(i) > 1 })
		}
		if top := best(near, evidence); len(top) > 0 {
			m.image = top[0]
		}
	}
}

var licence = regexp.MustCompile(`(?i)^(licen[sc]e|notice|copying)`)

// imageFiles gives what the image holds besides programs, their source and licences.
func (p *Project) imageFiles() map[string]string {
	files := map[string]string{}
	if i := p.main.image; i != nil {
		for inImage, onDisk := range i.files {
			info, err := os.Stat(onDisk)
			if err == nil && !within(onDisk, p.main.dir) && (info.IsDir() || info.Mode()&0o111 == 0) &&
				!slices.ContainsFunc(strings.Split(inImage, "/"), licence.MatchString) && path.Base(inImage) != i.command() {
				files[inImage] = onDisk
			}
		}
	}
	return files
}

// imageLacks gives what the image gets from a build, besides the program. A folder that holds more than that is left out.
func (p *Project) imageLacks() []string {
	i := cmp.Or(p.main.image, &image{})
	held := slices.AppendSeq([]string{i.workdir, "/tmp", "/etc/hosts", "/var/run"}, maps.Keys(i.files))
	if command := slices.Concat(i.entrypoint, i.cmd); len(command) > 0 {
		held = append(held, i.absolute(command[0]))
	}
	return filter(i.built, func(name string) bool {
		return !strings.Contains(name, "$") && path.Base(name) != "bin" && !slices.Contains(p.main.binaries(), path.Base(name)) &&
			!slices.ContainsFunc(held, func(other string) bool { return within(name, other) })
	})
}
