//! What a plan or a crafter may use up without asking the player.

use super::{Input, Process};
use crate::store::model::MemberRow;
use crate::store::{Model, NONE, members_for};
use crate::value::{Compare, IngredientNo, Stack};

/// Whether an ingredient takes a stack for the sake of all the damage and data that it has.
pub(crate) fn asks_for(model: &Model<'_>, ingredient: IngredientNo, stack: &Stack) -> bool {
    let asks = |member: &MemberRow| {
        let test = model.test(member.test);
        let names = |key| test.compare != Compare::Lacks && test.data.get(key).is_some();
        // Only the host knows what its own test looks at.
        test.host.is_some()
            || ((stack.damage() == 0 || test.damage.is_some())
                && stack.data().iter().all(|(key, _)| names(key)))
    };
    let members = members_for(model.members_of(ingredient), stack.item());
    members.filter(|member| member.test != NONE && model.takes(member, stack)).any(asks)
}

impl Input {
    /// Whether a craft may use it up.
    pub fn is_consumed(&self) -> bool {
        !self.is_kept && self.wear == 0
    }
}

impl Process<'_> {
    /// Whether a stack in the input at `position` gives its data to the result.
    pub fn passes_data_on(self, position: usize, stack: &Stack) -> bool {
        let carriers = self.model.members_of(self.carrier());
        let may_carry = |input: Input| {
            let members = self.model.members_of(input.ingredient);
            members.iter().any(|member| members_for(carriers, member.item).next().is_some())
        };
        self.model.accepts(self.carrier(), stack)
            && self.inputs().position(may_carry) == Some(position)
    }

    /// Whether some input that accepts the stack would destroy its damage or its data.
    pub fn may_destroy(self, stack: &Stack) -> bool {
        let destroys = |(position, input): (usize, Input)| {
            input.is_consumed()
                && self.model.accepts(input.ingredient, stack)
                && !asks_for(self.model, input.ingredient, stack)
                && !self.passes_data_on(position, stack)
        };
        !stack.is_plain() && self.inputs().enumerate().any(destroys)
    }

    /// Whether a craft uses up this ingredient and nothing else, and keeps nothing of it. A tool
    /// that goes in there is melted down.
    pub fn only_consumes(self, ingredient: IngredientNo) -> bool {
        let members = self.model.members_of(ingredient);
        let comes_back = |member: &MemberRow| self.hands_back_whole(member.item);
        let is_another = |input: Input| {
            let own = self.model.members_of(input.ingredient);
            input.is_consumed() && own != members && !own.iter().all(comes_back)
        };
        !self.inherits() && !self.inputs().any(is_another)
    }
}
