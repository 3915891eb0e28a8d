package apiserver

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"strings"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/mergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/apimachinery/pkg/util/validation/field"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	kjson "sigs.k8s.io/json"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/custom"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/managed"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

const maxPatchOperations = 10000

func (r *resource) patchTypes() []string {
	if r.goType == nil {
		return []string{string(types.JSONPatchType), string(types.MergePatchType), string(types.ApplyYAMLPatchType)}
	}
	return []string{string(types.JSONPatchType), string(types.MergePatchType), string(types.StrategicMergePatchType), string(types.ApplyYAMLPatchType)}
}

// patch carries out a PATCH of a type that the resource accepts.
func (q *request) patch(t types.PatchType, patch []byte, force bool) (o *store.Object, created bool, err error) {
	isApply := t == types.ApplyYAMLPatchType
	return q.update(isApply, func(live *store.Object) (d *draft, err error) {
		if isApply {
			d, err = q.apply(live, patch, force)
		} else if d, err = q.patched(live, t, patch); err == nil {
			q.track(d, live)
		}
		if err != nil {
			return nil, err
		}
		if live == nil && d.meta.UID != "" {
			return nil, apierrors.NewConflict(q.resource.groupResource(), q.Name,
				fmt.Errorf("uid mismatch: the provided object specified uid %s, and no existing object was found", d.meta.UID))
		}
		return d, q.place(d.meta)
	})
}

func (q *request) patched(live *store.Object, t types.PatchType, patch []byte) (*draft, error) {
	var body, changes map[string]any
	var strict []error
	var err error
	if t == types.JSONPatchType {
		body, err = applyJSONPatch(live.JSON(), patch)
	} else if changes, strict, err = parsePatch(patch, t); err == nil {
		body = editableCopy(live.Content, changes)
		if t == types.MergePatchType {
			content.Merge(body, changes)
		} else {
			body, err = q.form.applyStrategicPatch(body, changes)
		}
	}
	if err != nil {
		return nil, err
	}
	// Decoding consumes its input, so the text of a refusal is made from a second look at the patch.
	result := q.form.fromContent(body, nil)
	if err = result.err; err == nil {
		err = q.judge(append(strict, result.strict...))
	}
	if t == types.StrategicMergePatchType {
		err = asConversionError(err)
	}
	if err != nil {
		return nil, apierrors.NewInvalid(schema.GroupKind{}, "", field.ErrorList{
			field.Invalid(field.NewPath("patch"), quotePatch(live, t, patch), err.Error()),
		})
	}
	return result.draft, nil
}

// asConversionError words an error of decoding as the real server does when it converts a map instead.
func asConversionError(err error) error {
	if _, corrupt := errors.AsType[base64.CorruptInputError](err); corrupt {
		return fmt.Errorf("error decoding from json: %w", err)
	}
	return err
}

// quotePatch returns what the real server quotes when a patch gives an object that it cannot read.
func quotePatch(live *store.Object, t types.PatchType, patch []byte) string {
	switch t {
	case types.JSONPatchType:
		body, _ := applyJSONPatch(live.JSON(), patch)
		return string(content.Marshal(body))
	case types.MergePatchType:
		merged, _ := jsonpatch.MergePatch(live.JSON(), patch)
		return string(merged)
	}
	changes, _, _ := parsePatch(patch, t)
	return fmt.Sprintf("%+v", changes)
}

// editableCopy copies an object for a patch. managedFields, which are most of it, stay shared if the patch leaves them alone.
func editableCopy(object, changes map[string]any) map[string]any {
	entries := managed.Entries(object)
	if _, touched := content.Map(changes, "metadata")["managedFields"]; touched || entries == nil {
		return content.CloneMap(object)
	}
	out := content.CloneMap(content.With(object, nil, "metadata", "managedFields"))
	content.Map(out, "metadata")["managedFields"] = entries
	return out
}

func parsePatch(patch []byte, t types.PatchType) (changes map[string]any, duplicates []error, err error) {
	if changes, ok := content.ParseMap(patch); ok {
		return changes, nil, nil
	}
	duplicates, err = kjson.UnmarshalStrict(patch, &changes)
	switch {
	case err != nil && t == types.MergePatchType:
		return nil, nil, badRequest("error decoding patch: %v", err)
	case err != nil:
		return nil, nil, badRequest("%v", err)
	}
	return content.CloneMap(changes), duplicates, nil
}

func applyJSONPatch(object, patch []byte) (map[string]any, error) {
	operations, err := jsonpatch.DecodePatch(patch)
	if err != nil {
		type jsonPatchOp struct{} // the real server's message names its type
		if plain := kjson.UnmarshalCaseSensitivePreserveInts(patch, &[]jsonPatchOp{}); plain != nil {
			return nil, badRequest("error decoding patch: %s", strings.Replace(plain.Error(), "apiserver.", "handlers.", 1))
		}
		return nil, badRequest("%v", err)
	}
	if len(operations) > maxPatchOperations {
		return nil, apierrors.NewRequestEntityTooLargeError(
			fmt.Sprintf("The allowed maximum operations in a JSON patch is %d, got %d", maxPatchOperations, len(operations)))
	}
	result, err := operations.Apply(object)
	if err != nil {
		return nil, unprocessable(err)
	}
	body, ok := content.ParseMap(result)
	if !ok {
		return nil, unprocessable(errors.New("the patch does not give an object"))
	}
	return body, nil
}

func unprocessable(err error) error {
	return apierrors.NewGenericServerResponse(http.StatusUnprocessableEntity, "", schema.GroupResource{}, "", err.Error(), 0, false)
}

func (r *resource) applyStrategicPatch(body, changes map[string]any) (map[string]any, error) {
	out, err := strategicpatch.StrategicMergeMapPatch(body, changes, r.newTyped())
	switch err {
	case mergepatch.ErrBadJSONDoc, mergepatch.ErrBadPatchFormatForPrimitiveList, mergepatch.ErrBadPatchFormatForRetainKeys,
		mergepatch.ErrBadPatchFormatForSetElementOrderList, mergepatch.ErrUnsupportedStrategicMergePatchFormat:
		return nil, badRequest("%v", err)
	case mergepatch.ErrNoListOfLists, mergepatch.ErrPatchContentNotMatchRetainKeys:
		return nil, unprocessable(err)
	}
	return out, err
}

// apply merges an apply configuration into live, which is nil if there is no object yet.
func (q *request) apply(live *store.Object, patch []byte, force bool) (*draft, error) {
	configuration, ok := content.ParseMap(patch)
	if !ok {
		if err := utilyaml.Unmarshal(patch, &configuration); err != nil {
			return nil, badRequest("error decoding YAML: %v", err)
		}
		configuration = content.CloneMap(configuration)
		if err := utilyaml.UnmarshalStrict(patch, &map[string]any{}); err != nil && q.judge([]error{err}) != nil {
			return nil, badRequest("error strict decoding YAML: %v", err)
		}
	}
	before := q.form.empty()
	if live != nil {
		before = live.Content
	}
	merged, err := q.tracker().Apply(before, configuration, q.manager, force)
	if err != nil {
		return nil, err
	}
	// Unlike any other write, an apply keeps its nulls, and is refused for them.
	result := q.form.fromPruned(merged, nil, (*custom.Schema).PruneUnknown)
	if result.err != nil {
		return nil, fmt.Errorf("failed to convert new object (%s/%s; %s) to proper version: unable to convert unstructured object to %[3]s: %w",
			content.String(configuration, "metadata", "namespace"), q.Name, q.form.gvk, asConversionError(result.err))
	}
	result.meet(live)
	return result.draft, nil
}
