package apiserver

import (
	"net/http"
	"slices"
	"strings"
	"unicode"

	internalscheme "k8s.io/apimachinery/pkg/apis/meta/internalversion/scheme"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/types"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/utils/ptr"
	kjson "sigs.k8s.io/json"
)

func (x *exchange) serve() error {
	switch {
	case x.Discovery:
		return x.serveDiscovery()
	case slices.Contains(streamingSubresources, x.Subresource):
		return x.serveStream()
	}
	switch x.Verb {
	case "get":
		return x.serveGet()
	case "list":
		return x.serveList()
	case "watch":
		return x.stream()
	}
	body, err := x.readBody()
	if err != nil {
		return err
	}
	switch x.Verb {
	case "create", "update":
		return x.serveWrite(body)
	case "patch", "apply":
		return x.servePatch(body)
	}
	return x.serveDelete(body)
}

func (x *exchange) serveGet() error {
	wanted, err := parseVersion(x.query.Get("resourceVersion"))
	if err != nil {
		return err
	}
	if wanted > 0 && wanted > x.server.Version() {
		return versionTooLarge(wanted, x.server.Version())
	}
	_, o, err := x.current()
	return x.reply(o, false, err)
}

func (x *exchange) serveList() error {
	sel, err := x.selection(x.query)
	if err != nil {
		return err
	}
	p, err := x.list(sel)
	if err == nil && x.Verb == "deletecollection" {
		err = x.deleteEach(p.items, x.deleteOptions)
	}
	if err != nil {
		return err
	}
	data, err := x.format.list(x.resource, p)
	if err != nil {
		return err
	}
	return x.send(http.StatusOK, data)
}

// writeOptions reads the options that all writes have in common.
func (x *exchange) writeOptions() metav1.UpdateOptions {
	options := metav1.UpdateOptions{
		DryRun: x.query["dryRun"], FieldManager: x.query.Get("fieldManager"), FieldValidation: x.query.Get("fieldValidation"),
	}
	x.manager, x.namedManager, x.fieldValidation = options.FieldManager, options.FieldManager, options.FieldValidation
	if x.manager == "" {
		program, _, _ := strings.Cut(x.http.UserAgent(), "/")
		program = strings.Map(func(r rune) rune {
			if !unicode.IsPrint(r) {
				return -1
			}
			return r
		}, program)
		x.manager = strings.ToValidUTF8(program[:min(len(program), metavalidation.FieldManagerMaxLength)], "")
	}
	return options
}

func (x *exchange) serveWrite(body []byte) error {
	options, kind := x.writeOptions(), "UpdateOptions"
	if x.Verb == "create" {
		kind = "CreateOptions"
	}
	if len(x.query) > 0 {
		if err := invalidOptions(kind, metavalidation.ValidateUpdateOptions(&options)); err != nil {
			return err
		}
	}
	d, err := x.decodeBody(mediaTypeOf(x.http), body)
	switch {
	case err != nil:
		return err
	case x.Verb == "update":
		return x.reply(x.replace(d))
	case x.Subresource != "" || len(x.resource.verbs) == 1:
		return x.serveAction(d)
	}
	o, err := x.create(d)
	return x.reply(o, true, err)
}

// serveAction answers the creation of something that is not stored.
func (x *exchange) serveAction(d *draft) error {
	answer, err := x.act(d)
	if err != nil {
		return err
	}
	if answer == nil {
		return x.send(http.StatusCreated, x.format.status(metav1.Status{Status: metav1.StatusSuccess, Code: http.StatusCreated}))
	}
	data, err := x.format.object(x.form, x.form.wrap(answer))
	if err != nil {
		return err
	}
	return x.send(http.StatusCreated, data)
}

func (x *exchange) servePatch(body []byte) error {
	t := types.PatchType(mediaTypeOf(x.http))
	if accepted := x.resource.patchTypes(); !slices.Contains(accepted, string(t)) {
		err := asStatus(unknownMediaType(accepted...))
		if x.resource.goType != nil { // the real server's router answers first
			err.ErrStatus.Details, err.ErrStatus.Message = &metav1.StatusDetails{}, "415: Unsupported Media Type"
		}
		return err
	}
	common := x.writeOptions()
	options := metav1.PatchOptions{DryRun: common.DryRun, FieldManager: common.FieldManager, FieldValidation: common.FieldValidation}
	if force := x.query.Get("force"); x.query.Has("force") {
		options.Force = new(force != "0" && !strings.EqualFold(force, "false"))
	}
	if err := invalidOptions("PatchOptions", metavalidation.ValidatePatchOptions(&options, t)); err != nil {
		return err
	}
	return x.reply(x.patch(t, body, ptr.Deref(options.Force, false)))
}

func (x *exchange) readDeleteOptions(body []byte) (*metav1.DeleteOptions, error) {
	options := &metav1.DeleteOptions{}
	var err error
	switch mediaType := mediaTypeOf(x.http); {
	case len(body) == 0:
		if err := internalscheme.ParameterCodec.DecodeParameters(x.query, metav1.SchemeGroupVersion, options); err != nil {
			return nil, badRequest("%v", err)
		}
	case mediaType == protobufType:
		wrapped, failed := unwrap(body)
		if err = failed; err == nil {
			err = options.Unmarshal(wrapped.Raw)
		}
	case mediaType == jsonType || mediaType == "":
		err = kjson.UnmarshalCaseSensitivePreserveInts(body, options)
	case mediaType == yamlType:
		err = utilyaml.Unmarshal(body, options)
	default:
		err = unknownMediaType(jsonType, yamlType, protobufType)
	}
	if err != nil {
		return nil, err
	}
	return options, x.useDeleteOptions(options)
}

func (q *request) useDeleteOptions(options *metav1.DeleteOptions) error {
	options.IgnoreStoreReadErrorWithClusterBreakingPotential = nil
	q.deleteOptions, q.DryRun = options, len(options.DryRun) > 0
	return invalidOptions("DeleteOptions", metavalidation.ValidateDeleteOptions(options))
}

func (x *exchange) serveDelete(body []byte) error {
	options, err := x.readDeleteOptions(body)
	if err != nil {
		return err
	}
	if x.Verb == "deletecollection" {
		return x.serveList()
	}
	result, err := x.delete(options)
	o, err := x.finish(result.object, err)
	if err != nil {
		return err
	}
	if result.brief {
		return x.send(http.StatusOK, x.format.status(metav1.Status{Status: metav1.StatusSuccess, Details: &metav1.StatusDetails{
			Name: o.Name, Group: x.Group, Kind: x.Resource, UID: types.UID(o.UID),
		}}))
	}
	code := http.StatusOK
	if !result.gone && !ptr.Deref(options.OrphanDependents, true) { //nolint:staticcheck // clients may still send it
		code = http.StatusAccepted
	}
	data, err := x.format.object(x.form, o)
	if err != nil {
		return err
	}
	return x.send(code, data)
}
