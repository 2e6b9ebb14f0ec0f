//! A furnace's JSON commands.

use serde::Deserialize;

use super::cells::CellStack;
use super::command::{Reply, read_arguments, shown};
use super::error::RequestError;
use crate::workshop::Furnace;

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(super) enum FurnaceSlot {
    Input,
    Fuel,
    Output,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(super) enum FurnaceCommand {
    /// Puts a stack in the input or the fuel slot, and gives how many did not fit.
    Insert(FurnaceSlot, CellStack),
    /// Gives a stack of up to this many, or null.
    Take(FurnaceSlot, u32),
    /// Gives the containers that had no room.
    TakeLeftovers,
    /// Lets this many ticks pass, and gives how many items were cooked.
    Advance(u64),
    /// Gives the experience that has gathered.
    CollectXp,
    /// Gives the slots and the counters.
    State,
}

impl Furnace {
    /// Does a JSON `furnaceCommand` of `craftdex schema workshop`, and gives its `outcome`.
    pub fn run(&mut self, command: &str) -> Result<String, RequestError> {
        let station = self.station().clone();
        let book = station.book();
        let outcome = match read_arguments(command)? {
            FurnaceCommand::Insert(slot, stack) => {
                let left = match slot {
                    FurnaceSlot::Input => self.insert_input(stack.in_book(book)?),
                    FurnaceSlot::Fuel => self.insert_fuel(stack.in_book(book)?),
                    FurnaceSlot::Output => {
                        return Err(RequestError::new("nothing can be put in the output slot"));
                    }
                };
                Reply::Number(left.count().into())
            }
            FurnaceCommand::Take(slot, count) => {
                let taken = match slot {
                    FurnaceSlot::Input => self.take_input(count),
                    FurnaceSlot::Fuel => self.take_fuel(count),
                    FurnaceSlot::Output => self.take_output(count),
                };
                Reply::Stack(shown(book, &taken))
            }
            FurnaceCommand::TakeLeftovers => {
                let leftovers = std::iter::from_fn(|| self.take_leftover());
                Reply::Stacks(leftovers.map(|left| shown(book, &left)).collect())
            }
            FurnaceCommand::Advance(ticks) => Reply::Number(self.advance(ticks).into()),
            FurnaceCommand::CollectXp => Reply::Number(self.collect_xp()),
            FurnaceCommand::State => {
                let state = self.state();
                let [input, fuel, output] =
                    [&state.input, &state.fuel, &state.output].map(|stack| shown(book, stack));
                let (station, burn, progress) = (station.name(), state.burn, state.progress);
                Reply::Furnace { station, input, fuel, output, burn, progress }
            }
        };
        Ok(serde_json::to_string(&outcome)?)
    }
}
