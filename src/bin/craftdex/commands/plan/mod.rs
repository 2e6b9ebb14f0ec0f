//! `craftdex plan`.

mod labels;
mod people;
mod reasons;
mod tree;

use craftdex::query::{Answer, Answerer, PlanRequest, write_line};

use crate::outcome::Outcome;
use crate::output::Printer;
use crate::{args, batch, books, text, typed};

pub fn run(args: &args::PlanArgs, out: &mut Printer) -> anyhow::Result<Outcome> {
    let book = &books::load(&args.book)?;
    let mut answerer = Answerer::new(book);
    let with_options = |mut request: PlanRequest| {
        request.stations.extend_from_slice(&args.station);
        request.raw.extend_from_slice(&args.raw);
        request.forbid.extend_from_slice(&args.forbid);
        request.unlock_names = request.unlock_names.take().or_else(|| args.unlocks.names.clone());
        request.protect.extend_from_slice(&args.protect);
        request.spend.extend_from_slice(&args.spend);
        request.fuel = request.fuel.or(Some(!args.no_fuel));
        request.prefer.extend_from_slice(&args.prefer);
        request.fuels.extend_from_slice(&args.fuel);
        request.average |= args.average;
        request.fewest |= args.fewest;
        request.max |= args.max;
        request
    };
    let mut request = with_options(PlanRequest::default());
    (request.goal, request.stock) = (typed::counts(&args.goal)?, typed::counts(&args.have)?);
    request.tree = !args.json;
    // Before a batch this has no goal, and finds a wrong option once instead of on every line.
    let answer = answerer.plan(&request)?;
    if let Some(path) = &args.batch {
        return batch::run(path, out, &mut answerer, |answerer, line| {
            answerer.plan(&with_options(serde_json::from_str(line)?)).map(Answer::Plan)
        });
    }
    typed::warn_of_slips(&answerer, false);
    if args.json {
        write_line(out, &answer)?;
    } else {
        people::show(out, book, &answer, args.max)?;
        answer.unseen.iter().try_for_each(|unseen| text::line(out, unseen))?;
    }
    Ok(Outcome::Success)
}
