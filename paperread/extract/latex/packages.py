"""Stand-ins for the commands of common packages that KaTeX does not have. Authors override them."""

ALWAYS = r"""
\def\bm{\boldsymbol}\def\mathds{\mathbb}\def\mathbbm{\mathbb}\def\mathbbold{\mathbb}
\def\mathup{\mathrm}\def\symbf{\mathbf}\def\mathbfit{\boldsymbol}\def\EuScript{\mathcal}
\def\mathbold{\boldsymbol}\def\mathbfcal#1{\boldsymbol{\mathcal{#1}}}
\def\nicefrac#1#2{{#1}/{#2}}\def\sfrac#1#2{{#1}/{#2}}\def\slashed#1{{\not{#1}}}
\def\mathlarger#1{{#1}}\def\mathsmaller#1{{#1}}\def\lefteqn#1{#1}\def\shoveleft#1{#1}
\def\shoveright#1{#1}\def\cr{\\}\def\sp{^}\def\sb{_}\def\openone{\mathbb{1}}\def\iddots{\cdots}
\def\hdots{\dots}\def\undertilde{\utilde}\def\nobreakdash{}\def\slash{/}\def\textnormal{\text}
\def\bigtimes{\mathop{\times}}\def\varoint{\oint}\def\widebar{\overline}\def\lparen{(}\def\rparen{)}
\def\upalpha{\alpha}\def\upbeta{\beta}\def\upgamma{\gamma}\def\updelta{\delta}\def\upmu{\mu}
\def\uppi{\pi}\def\upsigma{\sigma}\def\uptau{\tau}\def\uptheta{\theta}\def\upphi{\phi}
\def\Hat{\hat}\def\Tilde{\tilde}\def\Bar{\bar}\def\Vec{\vec}\def\Dot{\dot}\def\mit{\it}
\def\dddot#1{\overset{\dots}{#1}}\def\accentset{\overset}\def\indices#1{{}#1}
\def\prescript#1#2#3{{}^{#1}_{#2}{#3}}\def\sideset#1#2#3{{}#1{#3}#2}\def\num#1{#1}
\def\texorpdfstring#1#2{#1}\def\Aboxed#1{#1}\def\cancelto#1#2{\cancel{#2}}
\def\resizebox#1#2#3{\mbox{#3}}\newcommand\scalebox[2]{\mbox{#2}}\def\raisebox#1#2{\mbox{#2}}
\newcommand\makebox[2][]{\mbox{#2}}\newcommand\parbox[3][]{\mbox{#3}}\def\fbox#1{\boxed{\mbox{#1}}}
\newcommand\colorbox[3][]{\mbox{#3}}\newcommand\textcolor[3][]{{#3}}\newcommand\color[2][]{}
\newcommand\mathcolor[3][]{{#3}}\newcommand\MoveEqLeft[1][]{}\newcommand\hyperref[2][]{#2}
\def\mathchoice#1#2#3#4{{#1}}\def\eqalign#1{\begin{aligned}#1\end{aligned}}
\def\textsuperscript#1{\ensuremath{^{\text{#1}}}}\def\textsubscript#1{\ensuremath{_{\text{#1}}}}
\def\pmatrix#1{\begin{pmatrix}#1\end{pmatrix}}\def\matrix#1{\begin{matrix}#1\end{matrix}}
\def\abs#1{\left|#1\right|}\def\norm#1{\left\|#1\right\|}\def\fontsize#1#2{}
\def\cases#1{\begin{cases}#1\end{cases}}\def\IEEEnonumber{\nonumber}
"""

BY_PACKAGE = {
    "physics": r"""
\NewDocumentCommand\abs{sm}{\left|#2\right|}\NewDocumentCommand\norm{sm}{\left\|#2\right\|}
\NewDocumentCommand\braket{smg}{\langle#2|\IfNoValueTF{#3}{#2}{#3}\rangle}\def\ip{\braket}
\NewDocumentCommand\ketbra{smg}{|#2\rangle\langle\IfNoValueTF{#3}{#2}{#3}|}
\NewDocumentCommand\ket{sm}{|#2\rangle}\NewDocumentCommand\bra{sm}{\langle#2|}
\def\dyad{\ketbra}\def\op{\ketbra}\def\ev{\expval}\def\innerproduct{\braket}
\NewDocumentCommand\expval{smg}{\IfNoValueTF{#3}{\langle#2\rangle}{\langle#3|#2|#3\rangle}}
\NewDocumentCommand\mel{smmm}{\langle#2|#3|#4\rangle}\def\matrixel{\mel}
\NewDocumentCommand\dv{sO{}mg}{\IfNoValueTF{#4}{\frac{d^{#2}}{d#3^{#2}}}{\frac{d^{#2}#3}{d#4^{#2}}}}
\NewDocumentCommand\pdv{sO{}mgg}{\IfNoValueTF{#4}{\frac{\partial^{#2}}{\partial#3^{#2}}}%
{\IfNoValueTF{#5}{\frac{\partial^{#2}#3}{\partial#4^{#2}}}{\frac{\partial^2#3}{\partial#4\partial#5}}}}
\newcommand\dd[1][]{\mathrm{d}^{#1}}\def\comm#1#2{\left[#1,#2\right]}
\def\acomm#1#2{\left\{#1,#2\right\}}\def\order#1{\mathcal{O}\left(#1\right)}
\NewDocumentCommand\qty{g}{\IfNoValueTF{#1}{}{\left\{#1\right\}}}\def\qq#1{\quad\text{#1}\quad}
\def\Tr{\operatorname{Tr}}\def\tr{\operatorname{tr}}\def\rank{\operatorname{rank}}
\def\vb{\mathbf}\def\vu#1{\hat{\mathbf{#1}}}\def\grad{\nabla}\def\cross{\times}\def\vdot{\cdot}
""",
    "braket": r"\def\set#1{\{#1\}}\def\Set#1{\left\{#1\right\}}",
    "tensor": r"\newcommand\tensor[3][]{{}#1{#2}\indices{#3}}",
    "iopart": r"""
\def\rmd{\mathrm{d}}\def\rme{\mathrm{e}}\def\rmi{\mathrm{i}}\def\fl{}\def\bi{\boldsymbol}
\def\Tr{\operatorname{Tr}}\def\tr{\operatorname{tr}}\def\case{\tfrac}
""",
}
