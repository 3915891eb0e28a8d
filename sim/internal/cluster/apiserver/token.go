package apiserver

import (
	"cmp"
	"crypto/hmac"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/rbac"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// issuer is also the audience of the server itself.
const issuer = "https://kubernetes.default.svc"

// claims are what a ServiceAccount's token says. It is a JWT with the real claims, so that a program can read it.
// Only this server can check its signature.
type claims struct {
	Audiences []string `json:"aud"`
	Expires   int64    `json:"exp,omitempty"`
	Issued    int64    `json:"iat,omitempty"`
	Issuer    string   `json:"iss"`
	ID        string   `json:"jti,omitempty"`
	Bound     struct {
		Namespace string     `json:"namespace"`
		Node      *reference `json:"node,omitempty"`
		Pod       *reference `json:"pod,omitempty"`
		Secret    *reference `json:"secret,omitempty"`
		Account   *reference `json:"serviceaccount"`
	} `json:"kubernetes.io"`
	NotBefore int64  `json:"nbf,omitempty"`
	Subject   string `json:"sub"`
}

type reference struct {
	Name string `json:"name"`
	UID  string `json:"uid,omitempty"`
}

func claimsOf(account *store.Object) *claims {
	c := &claims{Audiences: []string{issuer}, Issuer: issuer, Subject: serviceaccount.MakeUsername(account.Namespace, account.Name)}
	c.Bound.Namespace, c.Bound.Account = account.Namespace, &reference{account.Name, account.UID}
	return c
}

func (s *Server) sign(c *claims) string {
	payload, _ := json.Marshal(c) // only strings and numbers
	encode := base64.RawURLEncoding.EncodeToString
	signed := encode([]byte(`{"alg":"RS256","kid":"reconsim"}`)) + "." + encode(payload)
	signature := s.names.draw(signed+s.options.TokenKey, 0)
	return signed + "." + encode(signature[:])
}

// verify returns the claims of a token that this server has signed, or nil.
func (s *Server) verify(token string) *claims {
	_, rest, _ := strings.Cut(token, ".")
	encoded, _, _ := strings.Cut(rest, ".")
	payload, err := base64.RawURLEncoding.DecodeString(encoded)
	if c := new(claims); err == nil && json.Unmarshal(payload, c) == nil && hmac.Equal([]byte(s.sign(c)), []byte(token)) {
		return c
	}
	return nil
}

// Issued reports whether a token is one of this server's, even if it is no longer good.
func (s *Server) Issued(token string) bool { return s.verify(token) != nil }

// TokenOf returns a token that lasts as long as its ServiceAccount.
func (s *Server) TokenOf(account *store.Object) string { return s.sign(claimsOf(account)) }

// TokenIn returns the token for a ServiceAccount's Secret. It lasts as long as they both do.
func (s *Server) TokenIn(account *store.Object, secret *corev1.Secret) string {
	c := claimsOf(account)
	c.Bound.Secret = &reference{secret.Name, string(secret.UID)}
	return s.sign(c)
}

func (q *request) issueToken(r *authenticationv1.TokenRequest) error {
	account, _, err := q.current()
	switch {
	case r.Name != "" && r.Name != q.Name:
		return apierrors.NewInvalid(q.form.home, q.Name, field.ErrorList{field.Invalid(metadataPath.Child("name"), r.Name, "must match the service account name if specified")})
	case err != nil:
		return err
	}
	seconds := *r.Spec.ExpirationSeconds
	if seconds < 600 || seconds > 1<<32 {
		problem := "may not specify a duration less than 10 minutes"
		if seconds > 600 {
			problem = "may not specify a duration larger than 2^32 seconds"
		}
		return apierrors.NewInvalid(q.form.home, "", field.ErrorList{field.Invalid(field.NewPath("spec", "expirationSeconds"), seconds, problem)})
	}
	c := claimsOf(account)
	if len(r.Spec.Audiences) == 0 {
		r.Spec.Audiences = c.Audiences
	}
	if ref := r.Spec.BoundObjectRef; ref != nil {
		if err := q.bindToken(c, ref); err != nil {
			return err
		}
	}
	names, series := &q.server.names, "token "+account.UID
	c.Audiences, c.ID = r.Spec.Audiences, string(names.uid(series, names.advance(series)))
	c.Issued, c.NotBefore, c.Expires = now().Unix(), now().Unix(), now().Unix()+seconds
	r.Name, r.UID, r.CreationTimestamp = q.Name, account.Meta().UID, now()
	r.Status = authenticationv1.TokenRequestStatus{Token: q.server.sign(c), ExpirationTimestamp: metav1.Unix(c.Expires, 0)}
	return nil
}

// bindToken makes a token end with a pod, a Secret or a node.
func (q *request) bindToken(c *claims, ref *authenticationv1.BoundObjectReference) error {
	gvk := schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind)
	claim := map[string]**reference{"Pod": &c.Bound.Pod, "Secret": &c.Bound.Secret, "Node": &c.Bound.Node}[gvk.GroupKind().String()]
	if claim == nil {
		return badRequest("cannot bind token to object of type %s", gvk)
	}
	o, err := q.server.find(gvk.Kind, q.Namespace, ref.Name)
	if err != nil {
		return err
	}
	if pod, ok := o.Typed().(*corev1.Pod); ok {
		if pod.Spec.ServiceAccountName != q.Name {
			return badRequest("cannot bind token for serviceaccount %q to pod running with different serviceaccount name.", q.Name)
		}
		if name := pod.Spec.NodeName; name != "" {
			c.Bound.Node = &reference{Name: name}
			if node, err := q.server.find("Node", "", name); err == nil {
				c.Bound.Node.UID = node.UID
			}
		}
	}
	if ref.UID != "" && string(ref.UID) != o.UID {
		return apierrors.NewConflict(schema.GroupResource{Resource: gvk.Kind}, ref.Name, fmt.Errorf(
			"the UID in the bound object reference (%s) does not match the UID in record. The object might have been deleted and then recreated", ref.UID))
	}
	*claim = &reference{o.Name, o.UID}
	return nil
}

// find returns an object of the core group.
func (s *Server) find(kind, namespace, name string) (*store.Object, error) {
	r := builtins().byKind[schema.GroupKind{Kind: kind}]
	if !r.namespaced {
		namespace = ""
	}
	if o := s.Get(r.home, namespace, name); o != nil {
		return o, nil
	}
	return nil, apierrors.NewNotFound(r.groupResource(), name)
}

var errInvalidToken = errors.New("invalid bearer token")

// userOf returns whom a token stands for, and those of the audiences for which it is good. None means the server.
func (s *Server) userOf(token string, audiences []string) (*rbac.User, []string, error) {
	c := s.verify(token)
	if c == nil {
		return nil, nil, errInvalidToken
	}
	if len(audiences) == 0 {
		audiences = []string{issuer}
	}
	shared := slices.DeleteFunc(slices.Clone(c.Audiences), func(a string) bool { return !slices.Contains(audiences, a) })
	err := s.checkClaims(c)
	if len(shared) == 0 {
		err = fmt.Errorf("token audiences %q is invalid for the target audiences %q", c.Audiences, audiences)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("[%w, %w]", errInvalidToken, err)
	}
	pod, node := ptr.Deref(c.Bound.Pod, reference{}), ptr.Deref(c.Bound.Node, reference{})
	info := serviceaccount.ServiceAccountInfo{
		Namespace: c.Bound.Namespace, Name: c.Bound.Account.Name, PodName: pod.Name, PodUID: pod.UID, NodeName: node.Name, NodeUID: node.UID,
	}
	if c.ID != "" {
		info.CredentialID = "JTI=" + c.ID
	}
	u := newUser(c.Subject, nil)
	u.UID, u.Extra = c.Bound.Account.UID, info.UserInfo().GetExtra()
	return u, shared, nil
}

// checkClaims reports whether a token has outlived its time, or what it is bound to.
func (s *Server) checkClaims(c *claims) error {
	const leeway = time.Minute
	if c.Expires != 0 && time.Since(time.Unix(c.Expires, 0)) > leeway {
		return errors.New("service account token has expired")
	}
	check := func(kind, what string, ref *reference) error {
		if ref == nil {
			return nil
		}
		switch o, err := s.find(kind, c.Bound.Namespace, ref.Name); {
		case err != nil && ref == c.Bound.Account:
			return err
		case err != nil, o.Meta().DeletionTimestamp != nil && time.Since(o.Meta().DeletionTimestamp.Time) > leeway:
			return errors.New("service account token has been invalidated")
		case o.UID != ref.UID:
			return fmt.Errorf("%s UID (%s) does not match claim (%s)", what, o.UID, ref.UID)
		}
		return nil
	}
	err := cmp.Or(check("ServiceAccount", "service account", c.Bound.Account), check("Secret", "secret", c.Bound.Secret), check("Pod", "pod", c.Bound.Pod))
	if err == nil && c.Bound.Pod == nil { // A pod's token only names its node.
		err = check("Node", "node", c.Bound.Node)
	}
	return err
}

func (s *Server) reviewToken(r *authenticationv1.TokenReview) error {
	if r.Spec.Token == "" {
		return badRequest("token is required for TokenReview in authentication")
	}
	u, audiences, err := s.userOf(r.Spec.Token, r.Spec.Audiences)
	if err != nil {
		r.Status = authenticationv1.TokenReviewStatus{Error: err.Error()}
	} else {
		r.Status = authenticationv1.TokenReviewStatus{Authenticated: true, Audiences: audiences, User: userInfo(u)}
	}
	return nil
}
