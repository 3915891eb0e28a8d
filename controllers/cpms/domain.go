package cpms

import (
	"cmp"
	"errors"
	"slices"

	machinev1 "github.com/openshift/api/machine/v1"
	machinev1beta1 "github.com/openshift/api/machine/v1beta1"

	"github.com/reconsim/reconsim/controllers/machineapi"
)

// A domain is a failure domain. The model knows subnets only by ID.
type domain struct{ zone, subnet string }

// An instanceConfig is the provider spec of an AWS Machine.
type instanceConfig = machinev1beta1.AWSMachineProviderConfig

var errNoSubnetID = errors.New("the subnet is not given by ID")

func domainOf(spec machinev1beta1.ProviderSpec) (domain, error) {
	config, err := machineapi.Decode[instanceConfig](spec)
	if err != nil {
		return domain{}, err
	}
	if config.Subnet.ID == nil {
		return domain{}, errNoSubnetID
	}
	return domain{zone: config.Placement.AvailabilityZone, subnet: *config.Subnet.ID}, nil
}

// place returns a provider spec moved to d. The zero domain blanks the zone and the subnet.
func (d domain) place(spec machinev1beta1.ProviderSpec) (*instanceConfig, error) {
	config, err := machineapi.Decode[instanceConfig](spec)
	if err != nil {
		return nil, err
	}
	config.Placement.AvailabilityZone, config.Subnet = d.zone, machinev1beta1.AWSResourceReference{}
	if d.subnet != "" {
		config.Subnet.ID = &d.subnet
	}
	return config, nil
}

func toAPI(domains []domain) *[]machinev1.AWSFailureDomain {
	var listed []machinev1.AWSFailureDomain
	for _, d := range domains {
		listed = append(listed, machinev1.AWSFailureDomain{
			Placement: machinev1.AWSFailureDomainPlacement{AvailabilityZone: d.zone},
			Subnet:    &machinev1.AWSResourceReference{Type: machinev1.AWSIDReferenceType, ID: &d.subnet},
		})
	}
	return &listed
}

func fromAPI(listed *machinev1.FailureDomains) ([]domain, error) {
	if listed == nil || listed.AWS == nil || len(*listed.AWS) == 0 {
		return nil, errors.New("no AWS failure domain is listed")
	}
	var domains []domain
	for _, d := range *listed.AWS {
		if d.Subnet == nil || d.Subnet.ID == nil {
			return nil, errNoSubnetID
		}
		domains = append(domains, domain{zone: d.Placement.AvailabilityZone, subnet: *d.Subnet.ID})
	}
	return domains, nil
}

func sorted(domains []domain) []domain {
	return slices.SortedFunc(slices.Values(domains), func(a, b domain) int {
		return cmp.Or(cmp.Compare(a.zone, b.zone), cmp.Compare(a.subnet, b.subnet))
	})
}

func distinct(domains []domain) []domain { return slices.Compact(sorted(domains)) }

// assign maps each index to a domain. It deals ordered out over the indexes' slots, and then moves
// as few Machines as it can. current has each index's present domain, or zero if it has no Machine.
func assign(ordered, current []domain) []domain {
	slots := make([]domain, len(current))
	for i := range slots {
		slots[i] = ordered[i%len(ordered)]
	}
	matched := make([]bool, len(slots))
	for i, own := range current {
		for j := range slots {
			if !matched[j] && slots[j] == own {
				slots[i], slots[j] = slots[j], slots[i]
				matched[i] = true
				break
			}
		}
	}

	kinds := len(distinct(slots))
	fairShare := (len(slots) + kinds - 1) / kinds
	assigned := slices.Clone(current)
	for i, own := range current {
		if !matched[i] && (!slices.Contains(slots, own) || count(assigned, own) > fairShare) {
			assigned[i] = slots[i]
		}
	}
	return assigned
}

func count(domains []domain, d domain) (n int) {
	for _, other := range domains {
		if other == d {
			n++
		}
	}
	return n
}
