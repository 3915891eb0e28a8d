package project

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

var workloadKinds = []string{"Deployment", "StatefulSet"}

func isWorkload(o manifest.Object) bool { return isKind(workloadKinds...)(o) }

// A workload is one container of a Deployment or StatefulSet.
type workload struct {
	install *install
	placed
	pod       corev1.PodTemplateSpec
	container corev1.Container
	// evidence says how surely the container runs the main package.
	evidence int
	// hasRights is set if its install binds a role to its service account.
	hasRights bool
}

// The weights of evidence. Each outweighs all the lesser ones together.
const (
	runsAnother = -1
	// byProject: its image has the project's name, or is a scaffold's placeholder.
	byProject = 1 << iota
	// byName: its image, command, container or Deployment is named after the program.
	byName
	// byImage: its image has just the program's name.
	byImage
	// byCommand: its command is the program's binary.
	byCommand
	// byRights: it has rights, and other evidence. An operand may share the project's name, but seldom has rights.
	byRights
	// byImportPath: ko builds its image from the package.
	byImportPath
)

// score ranks the containers that may run one program.
func (w *workload) score() int {
	if w.hasRights && w.evidence >= byProject {
		return w.evidence + byRights
	}
	return w.evidence + count(w.hasRights && w.evidence == 0)
}

// workloads gives the containers in an install that the flags allow.
func (p *Project) workloads(in *install, m *mainPackage, all []*mainPackage) []*workload {
	var found []*workload
	objects := placedIn(in.step)
	for _, o := range objects {
		var pod corev1.PodTemplateSpec
		// A kustomize patch has no selector. An object with a UID is a copy from a cluster.
		if !isWorkload(o.Object) || content.Get(o.Object.Object, "spec", "selector") == nil || o.GetUID() != "" && !p.wasGiven() {
			continue
		}
		// The API server will say what is wrong with a template, with its file and line.
		_ = runtime.DefaultUnstructuredConverter.FromUnstructured(content.Map(o.Object.Object, "spec", "template"), &pod)
		for _, container := range pod.Spec.Containers {
			w := &workload{install: in, placed: o, pod: pod, container: container}
			if !slices.Contains([]string{"", o.GetName(), w.reference()}, p.options.Deployment) || !slices.Contains([]string{"", container.Name}, p.options.Container) {
				continue
			}
			w.evidence, w.hasRights = w.weigh(m), len(grantsTo(w.account(), objects)) > 0
			if p.options.Deployment == "" && slices.ContainsFunc(all, func(other *mainPackage) bool {
				return other.role > noClient && w.weigh(other) > max(w.weigh(m), byName-1)
			}) {
				w.evidence = runsAnother
			}
			found = append(found, w)
		}
	}
	return found
}

var (
	imageVersion      = regexp.MustCompile(`[:@].*`)
	placeholderImages = []string{"controller", "REPLACE_IMAGE"}
)

func (w *workload) weigh(m *mainPackage) int {
	image, command := imageVersion.ReplaceAllString(path.Base(w.container.Image), ""), ""
	if words := w.command(); len(words) > 0 {
		command = path.Base(words[0])
	}
	names, binaries := m.names(), m.binaries()
	if slices.Contains(placeholderImages, image) {
		image = ""
	}
	endsInName := func(text string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.HasSuffix("-"+text, "-"+name) })
	}
	ko := strings.TrimPrefix(w.container.Image, "ko://")
	return byImportPath*count(ko == m.importPath() || ko == "./"+relative(m.moduleDir, m.dir)) +
		byCommand*count(slices.Contains(binaries, command)) +
		byImage*count(slices.Contains(names, image)) +
		byName*count(endsInName(cmp.Or(command, image)) || slices.Contains(names, w.container.Name) || slices.Contains(names, w.GetName())) +
		byProject*count(strings.Contains(image, m.project()) || image == "" || command == "manager")
}

// binaries gives what the program may be called in its image.
func (m *mainPackage) binaries() []string {
	names := m.names()
	if m.image == nil {
		if m.isTop() {
			return append(names, "manager")
		}
		return names
	}
	for _, b := range m.image.builds {
		if b.dir == m.dir {
			names = append(names, b.output)
		}
	}
	if len(m.image.builds) < 2 {
		names = append(names, m.image.command())
	}
	return filter(names, func(name string) bool { return name != "" })
}

// sameInAll reports whether the matches are copies of one container.
func sameInAll(matches []*workload) bool {
	return !slices.ContainsFunc(matches, func(w *workload) bool {
		return w.reference() != matches[0].reference() || !reflect.DeepEqual(w.container, matches[0].container)
	})
}

func (w *workload) reference() string { return w.namespace + "/" + w.GetName() }

// An account is a service account.
type account struct{ namespace, name string }

func (w *workload) account() account {
	return account{w.namespace, cmp.Or(w.pod.Spec.ServiceAccountName, w.pod.Spec.DeprecatedServiceAccount, "default")}
}

// account gives the one that the operator runs as. Without one, it may do anything.
func (p *Project) account() (a account, known bool) {
	if a.namespace = "default"; p.workload != nil {
		a = p.workload.account()
	}
	if namespace, name, found := strings.Cut(p.options.ServiceAccount, "/"); found {
		a = account{namespace, name}
	} else if namespace != "" {
		a.name = namespace
	}
	return a, a.name != ""
}

// script gives what the container has a shell run, if it does.
func (w *workload) script() (text string, found bool) {
	words := slices.Concat(w.container.Command, w.container.Args)
	if len(w.container.Command) == 0 || !slices.Contains([]string{"sh", "bash", "ash", "dash"}, path.Base(words[0])) {
		return "", false
	}
	return strings.TrimSpace(dockerContinuation.ReplaceAllString(words[len(words)-1], " ")), true
}

// command gives the container's command, or the last one of its script.
func (w *workload) command() []string {
	script, found := w.script()
	if !found {
		return w.container.Command
	}
	words := shellWords(script[strings.LastIndex(script, "\n")+1:])
	return words[slices.Index(words, "exec")+1:]
}

// findArguments sets the arguments where the container's own do not tell them all.
func (p *Project) findArguments() error {
	if p.args = p.options.Args; p.args != nil {
		return nil
	}
	w, i := cmp.Or(p.workload, &workload{}), cmp.Or(p.main.image, &image{})
	if _, found := w.script(); found {
		words := w.command()
		if len(words) == 0 || strings.ContainsAny(strings.Join(words, ""), "$`;&|<>") || strings.HasSuffix(words[0], ".sh") {
			return fmt.Errorf("%s: a shell script starts the operator in %s; give its arguments with --arg, or none with --arg=", p.shorten(w.Place()), w.Title())
		}
		p.args = words[1:]
		return nil
	}
	// Kubernetes takes what the container leaves out from the image.
	if len(w.container.Command) == 0 {
		words := slices.Concat(i.entrypoint, w.container.Args)
		if len(w.container.Args) == 0 {
			words = append(words, i.cmd...)
		}
		if len(words) > 0 && !strings.HasPrefix(words[0], "-") && len(i.entrypoint)+len(i.cmd) > 0 && !slices.Equal(words[1:], w.container.Args) &&
			!slices.Contains([]string{"sh", "bash", "tini", "dumb-init"}, path.Base(words[0])) && !strings.Contains(strings.Join(i.entrypoint, ""), "$") {
			p.args = words[1:]
		}
	}
	return nil
}

// arguments gives what the operator is started with.
func (p *Project) arguments() []string {
	if p.args != nil || p.workload == nil {
		return p.args
	}
	c := p.workload.container
	return slices.Concat(c.Command[min(1, len(c.Command)):], c.Args)
}

// environment gives the variables that the scenario must set: the image's that the container leaves alone, and the flags'.
func (p *Project) environment() map[string]string {
	env := map[string]string{}
	if p.main.image != nil {
		maps.Copy(env, p.main.image.env)
		maps.DeleteFunc(env, func(name, value string) bool { return name == "PATH" || name == "HOME" || strings.Contains(value, "$") })
	}
	if w := p.workload; w != nil {
		for _, variable := range w.container.Env {
			delete(env, variable.Name)
		}
		if len(w.container.EnvFrom) > 0 {
			clear(env)
		}
	}
	maps.Copy(env, p.options.Env)
	return env
}

var (
	namespaceFlag    = regexp.MustCompile(`(?:^| )--?(?:watch-?|watched-)?[Nn]amespaces?[= ]([^ ]*)`)
	variableInArg    = regexp.MustCompile(`\$\((\w+)\)`)
	annotationInPath = regexp.MustCompile(`^metadata\.annotations\['(.*)'\]$`)
	namespaceName    = regexp.MustCompile(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`)
)

// toldNamespaces gives the namespaces that the operator's environment or arguments tell it to watch.
func (p *Project) toldNamespaces() []string {
	told := cmp.Or(p.variable("WATCH_NAMESPACE"), p.variable("WATCH_NAMESPACES"))
	if match := namespaceFlag.FindStringSubmatch(strings.Join(p.arguments(), " ")); match != nil && told == "" {
		told = variableInArg.ReplaceAllStringFunc(match[1], func(reference string) string { return p.variable(reference[2 : len(reference)-1]) })
	}
	return filter(collect(strings.Split(told, ","), strings.TrimSpace), namespaceName.MatchString)
}

// variable gives a value in the operator's environment, unless it comes from a Secret.
func (p *Project) variable(name string) (value string) {
	if value, set := p.environment()[name]; set || p.workload == nil {
		return value
	}
	w := p.workload
	inConfigMap := func(configMap, key string) string {
		for _, o := range placedIn(p.install...) {
			if o.GetKind() == "ConfigMap" && o.GetName() == configMap && o.namespace == w.namespace {
				return content.String(o.Object.Object, "data", key)
			}
		}
		return ""
	}
	for _, from := range w.container.EnvFrom {
		if key, found := strings.CutPrefix(name, from.Prefix); found && from.ConfigMapRef != nil {
			value = cmp.Or(inConfigMap(from.ConfigMapRef.Name, key), value)
		}
	}
	for _, variable := range filter(w.container.Env, func(v corev1.EnvVar) bool { return v.Name == name }) {
		switch from := cmp.Or(variable.ValueFrom, &corev1.EnvVarSource{}); {
		case from.ConfigMapKeyRef != nil:
			value = inConfigMap(from.ConfigMapKeyRef.Name, from.ConfigMapKeyRef.Key)
		case from.FieldRef == nil:
			value = variable.Value
		case from.FieldRef.FieldPath == "metadata.namespace":
			value = w.namespace
		default:
			value = w.pod.Annotations[annotationInPath.ReplaceAllString(from.FieldRef.FieldPath, "$1")]
		}
	}
	return value
}
