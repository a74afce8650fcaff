"""Computing venues whose acronyms and names don't give each other away, or are often confused."""

_TABLE = """
neurips nips | neural information processing systems
icmla | conference on machine learning and applications
ecml pkdd | european conference on machine learning | machine learning and knowledge discovery in databases
acml | asian conference on machine learning
icml | international conference on machine learning
iclr | conference on learning representations
aistats | artificial intelligence and statistics
uai | uncertainty in artificial intelligence
colt | conference on learning theory | conference on computational learning theory
alt | algorithmic learning theory
mlsys | machine learning and systems
corl | conference on robot learning
colm | conference on language modeling
jmlr | journal of machine learning research
tmlr | transactions on machine learning research
jair | journal of artificial intelligence research
tpami pami | transactions on pattern analysis and machine intelligence
ijcv | international journal of computer vision
ijcai | joint conference on artificial intelligence
ecai | european conference on artificial intelligence
aaai | national conference on artificial intelligence | advancement of artificial intelligence
aamas | autonomous agents and multiagent systems
cvpr cvprw | computer vision and pattern recognition
wacv | applications of computer vision
eccv | european conference on computer vision
accv | asian conference on computer vision
iccv iccvw | international conference on computer vision
bmvc | british machine vision conference
miccai | medical image computing and computer assisted intervention
siggraph tog | acm transactions on graphics
tacl | transactions of the association for computational linguistics
naacl hlt | north american chapter | nations of the americas chapter
eacl | european chapter of the association
emnlp | empirical methods in natural language processing
conll | computational natural language learning
coling | international conference on computational linguistics
lrec | conference on language resources and evaluation | language resources and evaluation conference
ijcnlp aacl | joint conference on natural language processing
semeval | workshop on semantic evaluation
acl | meeting of the association for computational linguistics
interspeech | international speech communication association
icassp | acoustics speech and signal processing
pakdd | pacific asia conference on knowledge discovery | advances in knowledge discovery and data mining
kdd sigkdd | knowledge discovery and data mining
icdm | ieee international conference on data mining
wsdm | web search and data mining
cikm | information and knowledge management
sigir | research and development in information retrieval
recsys | conference on recommender systems
www thewebconf | world wide web conference | conference on world wide web | web conference
sigmod | conference on management of data
vldb pvldb | very large data bases
icde | conference on data engineering
chi sigchi | human factors in computing systems
uist | user interface software and technology
mm | acm multimedia | international conference on multimedia
icra | conference on robotics and automation
iros | intelligent robots and systems
rss | robotics science and systems
stoc | symposium on theory of computing
focs | symposium on foundations of computer science
soda | symposium on discrete algorithms
osdi | operating systems design and implementation
sosp | operating systems principles
nsdi | networked systems design and implementation
asplos | architectural support for programming languages
isca | symposium on computer architecture
pldi | programming language design and implementation
popl | principles of programming languages
icse | international conference on software engineering
ccs | computer and communications security
ndss | network and distributed system security
sp oakland | symposium on security and privacy
facct fat | fairness accountability and transparency
"""

# For each venue: its acronyms, parted by spaces, then its names.
KNOWN = [line.split(" | ") for line in _TABLE.strip().splitlines()]
