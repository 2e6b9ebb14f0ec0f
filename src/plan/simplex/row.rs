//! A sparse equation in whole numbers.

use crate::plan::exact::{Exact, Integer};

/// The columns come first, and then the surplus of each constraint.
pub(crate) type Variable = u32;

pub(crate) type Terms<N> = Vec<(Variable, N)>;

/// `constant` and the sum of the terms.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sum<N = i128> {
    pub constant: N,
    pub terms: Terms<N>,
}

/// `scale * basic = sum`. The scale is above 0, and the terms are sorted.
#[derive(Clone, Debug)]
pub(crate) struct Row<N> {
    pub basic: Variable,
    pub scale: N,
    pub sum: Sum<N>,
}

impl<N: Integer> Row<N> {
    pub(crate) fn new(basic: Variable, sum: Sum<N>) -> Self {
        Self { basic, scale: N::ONE, sum }
    }

    fn find(&self, variable: Variable) -> Result<usize, usize> {
        self.sum.terms.binary_search_by_key(&variable, |&(own, _)| own)
    }

    pub(crate) fn coefficient(&self, variable: Variable) -> Option<&N> {
        self.find(variable).ok().map(|at| &self.sum.terms[at].1)
    }

    /// The terms whose variables would raise it.
    pub(crate) fn raisers(&self) -> impl Iterator<Item = &(Variable, N)> {
        self.sum.terms.iter().filter(|term| term.1 > N::ZERO)
    }

    /// Makes it define the variable of one of its terms.
    pub(crate) fn solve_for(&mut self, variable: Variable) {
        let (Ok(at) | Err(at)) = self.find(variable);
        let (_, coefficient) = self.sum.terms.remove(at);
        let (Ok(at) | Err(at)) = self.find(self.basic);
        let scale = std::mem::replace(&mut self.scale, -coefficient);
        self.sum.terms.insert(at, (self.basic, -scale));
        self.basic = variable;
        if self.scale < N::ZERO {
            self.numbers().for_each(|number| *number = -std::mem::take(number));
        }
    }

    /// Replaces the variable that `definition` defines, whose coefficient here is `factor`.
    pub(crate) fn substitute(
        &mut self,
        factor: &N,
        definition: &Self,
        spare: &mut Terms<N>,
    ) -> Exact<()> {
        let common = factor.gcd(&definition.scale);
        let (own, theirs) = (definition.scale.over(&common), factor.over(&common));
        let is_scaled = own != N::ONE;
        let scaled = |number: N| if is_scaled { number.times(&own) } else { Ok(number) };
        let others = if theirs == N::ZERO { &[] } else { &definition.sum.terms[..] };
        let mut others = others.iter().peekable();
        spare.clear();
        spare.reserve(self.sum.terms.len() + others.len());
        for (variable, number) in self.sum.terms.drain(..).filter(|term| term.0 != definition.basic)
        {
            let mut total = scaled(number)?;
            while let Some((other, more)) = others.next_if(|other| other.0 <= variable) {
                if *other == variable {
                    total = total.plus(more.times(&theirs)?)?;
                } else {
                    spare.push((*other, more.times(&theirs)?));
                }
            }
            if total != N::ZERO {
                spare.push((variable, total));
            }
        }
        for (other, more) in others {
            spare.push((*other, more.times(&theirs)?));
        }
        std::mem::swap(&mut self.sum.terms, spare);
        let constant = scaled(std::mem::take(&mut self.sum.constant))?;
        self.sum.constant = constant.plus(definition.sum.constant.times(&theirs)?)?;
        self.scale = scaled(std::mem::take(&mut self.scale))?;
        self.reduce();
        Ok(())
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut N> {
        let coefficients = self.sum.terms.iter_mut().map(|term| &mut term.1);
        [&mut self.scale, &mut self.sum.constant].into_iter().chain(coefficients)
    }

    /// Divides it by all that its numbers have in common.
    pub(crate) fn reduce(&mut self) {
        let unless_one = |common: N| (common != N::ONE).then_some(common);
        let Some(scale) = unless_one(self.scale.clone()) else { return };
        let common = self
            .numbers()
            .skip(1)
            .try_fold(scale, |common, number| unless_one(number.gcd(&common)));
        if let Some(common) = common {
            self.numbers().for_each(|number| *number = number.over(&common));
        }
    }
}
