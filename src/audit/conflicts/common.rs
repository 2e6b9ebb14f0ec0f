//! A stack that two ingredients both accept.
//!
//! Both may list thousands of variants of one item. A member *pins* what it leaves a stack no
//! choice in, such as its aux or one value of its data. Two that pin the same thing differently
//! have no stack in common, so most pairs need no look.

use ahash::AHashMap;

use crate::store::model::MemberRow;
use crate::store::{Model, NONE};
use crate::value::{ANY_AUX, Compare, Data, IngredientNo, Stack, Value};

/// Up to this many pairs of members are simply tried in turn.
const FEW_PAIRS: usize = 64;

pub(super) fn common(model: &Model<'_>, a: IngredientNo, b: IngredientNo) -> Option<Stack> {
    common_member(model, model.members_of(a), model.members_of(b))
}

pub(super) fn common_member(
    model: &Model<'_>,
    left: &[MemberRow],
    right: &[MemberRow],
) -> Option<Stack> {
    let (few, many) = if left.len() <= right.len() { (left, right) } else { (right, left) };
    few.chunk_by(|a, b| a.item == b.item).find_map(|ones| {
        let rest = &many[many.partition_point(|member| member.item < ones[0].item)..];
        let others = &rest[..rest.partition_point(|member| member.item == ones[0].item)];
        if ones.len() == 1 || ones.len() * others.len() <= FEW_PAIRS {
            return ones
                .iter()
                .find_map(|one| others.iter().find_map(|other| of_both(model, one, other)));
        }
        let sieve = PinnedMembers::new(model, others);
        ones.iter().find_map(|one| {
            sieve
                .passing(&pins(model, one))
                .into_iter()
                .find_map(|other| of_both(model, one, &others[other]))
        })
    })
}

fn of_both(model: &Model<'_>, one: &MemberRow, other: &MemberRow) -> Option<Stack> {
    let aux = one.common_aux(other)?;
    let [first, second] = [one, other].map(|member| model.example(&MemberRow { aux, ..*member }));
    let merged = first
        .clone()
        .with_damage(first.damage().max(second.damage()))
        .with_data(merge(first.data(), second.data()));
    [first, second, merged]
        .into_iter()
        .find(|stack| model.takes(one, stack) && model.takes(other, stack))
}

/// Data that contains both, if any does.
fn merge(one: &Data, other: &Data) -> Data {
    other.iter().fold(one.clone(), |merged, (key, value)| {
        let value = match (one.get(key), value) {
            (Some(Value::Map(own)), Value::Map(more)) => merge(own, more).into(),
            (Some(Value::List(own)), Value::List(more)) if own != more => {
                [own.clone(), more.clone()].concat().into()
            }
            _ => value.clone(),
        };
        merged.with(key, value)
    })
}

/// A part of a stack.
#[derive(Clone, PartialEq, Eq, Hash)]
enum StackPart<'a> {
    Aux,
    Damage,
    /// Which keys its data has.
    Keys,
    /// What these keys lead to, through maps.
    Data(Vec<&'a str>),
}

#[derive(PartialEq, Eq, Hash)]
enum Pinned<'a> {
    Number(u32),
    Keys(Vec<&'a str>),
    Value(&'a Value),
}

type Pin<'a> = (StackPart<'a>, Pinned<'a>);

fn pins<'a>(model: &'a Model<'_>, member: &MemberRow) -> Vec<Pin<'a>> {
    let mut pins = Vec::from_iter(
        (member.aux != ANY_AUX).then_some((StackPart::Aux, Pinned::Number(member.aux))),
    );
    let test = (member.test != NONE).then(|| model.test(member.test));
    let Some(test) = test.filter(|test| test.compare != Compare::Lacks) else { return pins };
    pins.extend(test.damage.map(|damage| (StackPart::Damage, Pinned::Number(damage))));
    if test.compare == Compare::Exact && test.defaults.is_empty() {
        pins.push((StackPart::Keys, Pinned::Keys(test.data.iter().map(|(key, _)| key).collect())));
    }
    pin_data(&test.data, &[], test.compare != Compare::Contains, &mut pins);
    pins
}

/// Unless the test `is_exact`, a stack's lists and maps may hold more than those of `data`.
fn pin_data<'a>(data: &'a Data, above: &[&'a str], is_exact: bool, pins: &mut Vec<Pin<'a>>) {
    for (key, value) in data.iter() {
        let path = [above, &[key]].concat();
        if let Value::Map(inner) = value {
            pin_data(inner, &path, is_exact, pins);
        }
        // Another test may take a flag for a number.
        let has_flag = value.any_leaf(|leaf| leaf.as_bool().is_some());
        if !has_flag && (is_exact || !matches!(value, Value::Map(_) | Value::List(_))) {
            pins.push((StackPart::Data(path), Pinned::Value(value)));
        }
    }
}

/// Members of one item, by position, under their pins.
struct PinnedMembers<'a> {
    len: usize,
    pinning: AHashMap<Pin<'a>, Vec<usize>>,
    /// For each part that at least half of them pin: those that do not.
    free_in: AHashMap<StackPart<'a>, Vec<usize>>,
}

impl<'a> PinnedMembers<'a> {
    fn new(model: &'a Model<'_>, members: &[MemberRow]) -> Self {
        let (mut pinning, mut by_part) =
            (AHashMap::<_, Vec<_>>::new(), AHashMap::<_, Vec<_>>::new());
        for (position, member) in members.iter().enumerate() {
            for pin in pins(model, member) {
                by_part.entry(pin.0.clone()).or_default().push(position);
                pinning.entry(pin).or_default().push(position);
            }
        }
        let len = members.len();
        let usual = by_part.into_iter().filter(|(_, pinners)| pinners.len() * 2 >= len);
        let others = |pinners: Vec<usize>| {
            (0..len).filter(|at| pinners.binary_search(at).is_err()).collect()
        };
        Self {
            len,
            pinning,
            free_in: usual.map(|(part, pinners)| (part, others(pinners))).collect(),
        }
    }

    /// In order, the members that the most telling of these pins does not rule out.
    fn passing(&self, pins: &[Pin<'a>]) -> Vec<usize> {
        let agreeing = |pin: &Pin<'a>| {
            Some([&self.free_in.get(&pin.0)?[..], self.pinning.get(pin).map_or(&[], Vec::as_slice)])
        };
        let fewest =
            pins.iter().filter_map(agreeing).min_by_key(|[free, same]| free.len() + same.len());
        let mut passing = fewest.map_or_else(|| (0..self.len).collect(), |lists| lists.concat());
        passing.sort_unstable();
        passing
    }
}
